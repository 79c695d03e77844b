"""The reserve of deals, a long time with no network, and a site that has changed in the meantime."""

import shutil
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.browser.proxy import Proxy
from tests.browser.stocked import TODAY, stocked_server, transferred_bytes
from tests.browser.table import Table
from tests.lines import WINNING_LINE
from tests.services import eventually

DAILY = f"/daily/{TODAY}/play/"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with stocked_server(tmp_path_factory.mktemp("site")) as running:
        yield running
    assert "Traceback" not in running.log.read_text()


def expect_wins(table, count):
    expect(table.page.locator("#wins")).to_have_text(str(count))


def test_a_first_visit_fetches_a_small_reserve_after_its_first_move(open_table):
    requests = []
    table = open_table("/", prepare=lambda page: page.on("request", lambda request: requests.append(request)))
    assert not [each for each in requests if "reserves" in each.url]
    table.play_any_move()
    kinds = Counter((deal["variant"], deal["level"]) for deal in table.wait_for_reserve())
    assert kinds.pop(("alaska", "easy")) == 20
    assert list(kinds.values()) == [2] * 8
    (request,) = [each for each in requests if "reserves" in each.url]
    print(f"reserve: {transferred_bytes(request)} bytes")
    assert transferred_bytes(request) < 25_000
    assert len(table.games()) == 1


def test_untouched_deals_come_again_and_used_ones_run_out(open_table, network):
    table = open_table(site=network)
    table.play(WINNING_LINE[:1])
    table.wait_for_reserve()
    table.cut_off(network)
    numbers = [table.new_game("hard") for _ in range(3)]
    assert numbers[2] == numbers[0]
    table.play_any_move()
    assert table.new_game("hard") == numbers[1]
    table.play_any_move()
    table.ask_for("hard")
    expect(table.page.locator("#level-error")).to_contain_text("Classic is always available")


def test_online_a_new_game_comes_from_the_server_so_that_a_changed_level_applies_at_once(open_table):
    table = open_table(prepare=lambda page: page.clock.install())
    table.play(WINNING_LINE[:1])
    reserve = {deal["deal"] for deal in table.wait_for_reserve()}
    # With the clock stopped, the page cannot tire of a busy test server.
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 5)
    assert table.new_game("easy") not in reserve


def test_the_last_card_of_a_daily_turned_offline_gives_only_the_win(open_table, network):
    table = open_table(DAILY, site=network)
    table.play_elsewhere(WINNING_LINE[:-1])
    table.cut_off(network)
    table.play([WINNING_LINE[-1], "2C-F"])
    table.reconnect(network)
    table.expect_win()
    expect(table.page.locator("#notice")).to_be_empty()
    assert len(table.games()) == 1


@pytest.mark.slow
def test_a_whole_flight(open_table, network):
    table = open_table(site=network)
    page = table.page
    table.play_elsewhere(WINNING_LINE[:-1])
    table.wait_for_reserve()
    table.cut_off(network)
    table.play(WINNING_LINE[-1:])
    table.expect_win()
    page.keyboard.press("Escape")

    kinds = [("easy", None)] * 20 + [("normal", None), ("hard", None)] * 2 + [("classic", None)] * 3
    kinds += [("hard", "yukon"), ("easy", "russian"), ("normal", "yukon")]
    columns = {}
    for level, variant in kinds:
        number = table.new_game(level, variant)
        table.play_any_move()
        columns[number] = table.columns()
        expect_wins(table, 0 if variant else 1)
    assert len(columns) == len(kinds)

    for _ in range(2):
        table.press("Hint")
        expect(page.locator("#remark")).to_contain_text("You can keep playing without it")
    expect(page.locator("#notice")).to_be_empty()

    # Resuming a game moves it to the top of the list only once it is played, so the rows keep their order.
    for row, number in enumerate(reversed(columns)):
        page.locator("#new").click()
        table.press("Unfinished games")
        page.locator("#unfinished-list button").nth(row).click()
        expect(page.locator("#deal-number")).to_have_text(f"#{number}")
        table.settle()
        assert table.columns() == columns[number]

    table.reconnect(network)
    expect_wins(table, 1)
    games = {game["deal"]: game for game in table.games() if game["status"] != "won"}
    assert {number: [column["up"] for column in game["columns"]] for number, game in games.items()} == columns
    assert [(games[number]["level"], games[number]["source"]) for number in columns] == [
        (level, "dealt") for level, _variant in kinds
    ]
    assert page.request.get("/api/stats/me/").json()["won"] == 1


@pytest.mark.slow
def test_after_a_change_of_secret_key_a_reserve_deal_plays_on_two_devices(open_table, tmp_path):
    with stocked_server(tmp_path, ALASKA_SECRET_KEY="old" * 20) as site, Proxy(site) as network:
        here = open_table(site=network)
        here.play(WINNING_LINE[:1])
        here.wait_for_reserve()
        here.cut_off(network)
        site.stop()
        site.env["ALASKA_SECRET_KEY"] = "new" * 20
        site.start()
        number = here.new_game("easy")
        here.play_any_move()
        here.reconnect(network)
        there = open_table("/", site=site, prepare=lambda page: page.context.add_cookies(here.page.context.cookies()))
        for moves, table in enumerate([there, here], 1):
            table.expect_moves(moves)
            table.play_any_move()
        there.expect_moves(3)
        here.page.reload()
        here.expect_moves(3)
        here.settle()
        assert [each["facts"]["deal"] for each in here.games_kept()].count(number) == 1


@pytest.mark.slow
def test_after_a_restore_finished_games_return_with_their_marks_of_help(open_table, tmp_path):
    with stocked_server(tmp_path / "site") as site:
        table = open_table(DAILY, site=site)
        site.command("backup", tmp_path / "copy").check_returncode()
        table.post(f"/api/games/{table.view()['id']}/hint/")
        table.play_elsewhere(WINNING_LINE[:-1])
        table.play(WINNING_LINE[-1:])
        table.expect_win()
        table.page.goto("/deal/1/")
        Table(table.page).play(["4D-3D"])

        def results():
            return sorted((game["status"], game["assisted"], game["moves"]) for game in table.games())

        before = results()
        assert [result[:2] for result in before] == [("playing", False), ("won", True)]
        table.page.goto("about:blank")
        site.stop()
        for stale in site.folder.glob("alaska.sqlite3*"):
            stale.unlink()
        shutil.copy(tmp_path / "copy", site.folder / "alaska.sqlite3")
        site.start()
        table.page.goto("/")
        eventually(lambda: results() == before)
