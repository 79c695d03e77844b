"""The page plays first, whatever the network does. Each test cuts a real connection or stops a real server."""

import shutil
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.table import Table
from tests.lines import LOSING_LINE, WINNING_LINE
from tests.server import Server, on_linux
from tests.services import eventually

FULL = "IDBObjectStore.prototype.put = () => { throw new DOMException('Full', 'QuotaExceededError'); }"
BLOCKED = """for (const name of ["indexedDB", "localStorage"])
  Object.defineProperty(window, name, {get() { throw new DOMException("Blocked", "SecurityError"); }})"""


def another_tab(table, path="/"):
    page = table.page.context.new_page()
    page.goto(path)
    return Table(page, online=table.online)


@pytest.mark.slow
def test_with_a_network_that_hangs_play_goes_on_and_help_says_why_not(open_table, network):
    table = open_table("/deal/1/", site=network)
    network.hang()
    table.online = False
    for card in ("7S", "9C"):
        table.tap(card)
        table.settle()
    table.press("Undo")
    table.expect_moves(2)
    table.expect_sign("Offline")
    table.press("Hint")
    # The page gives up when the socket and then a request have timed out, which takes 13 seconds.
    expect(table.page.locator("#messages")).to_contain_text("online to get help", timeout=30_000)
    table.reconnect(network)
    assert table.log() == ["7S-6S", "9C-TC", "undo"]


@pytest.mark.slow
def test_a_site_that_does_not_answer_is_reported_while_the_page_still_tries(open_table, network):
    table = open_table(site=network)
    network.hang()
    table.press("Hint")
    table.expect_notice("longer than usual")
    table.press("New Game")
    table.page.get_by_role("button", name="Hard").click()
    expect(table.page.locator("#level-error")).to_contain_text("longer than usual")


def test_the_sign_waits_for_a_setting_too(open_table, network):
    table = open_table(site=network)
    table.cut_off(network)
    table.choose("Sound")
    table.expect_sign("Offline")
    table.reconnect(network)
    assert table.post("/api/seat/", {"want": "resumed"})["settings"]["sound"] is True


def test_the_clock_of_a_game_that_was_left_does_not_run_back(open_table):
    table = open_table(prepare=lambda page: page.clock.install())
    table.play(WINNING_LINE[:1])
    table.page.clock.fast_forward("01:00")
    expect(table.page.locator("#time")).to_contain_text("1:0")
    table.press("New Game")
    table.page.get_by_role("button", name="Easy").click()
    expect(table.page.locator("#time")).to_have_text("0:00")
    table.press("Back to my last game")
    expect(table.page.locator("#time")).to_contain_text("1:0")


def test_lost_answers_and_a_reload_double_nothing(open_table, network):
    table = open_table(site=network)
    network.lose_answers()
    table.online = False
    table.play(WINNING_LINE[:3])
    expect(table.page.locator("#saved")).not_to_have_attribute("data-state", "saved")
    network.mend()
    table.page.reload()
    table.reconnect(network)
    assert table.log() == WINNING_LINE[:3]


@pytest.mark.slow
def test_two_tabs_share_one_line_while_offline(open_table, network):
    table = open_table(site=network)
    other = another_tab(table)
    for each in (table, other):
        each.cut_off(network)
    for count, move in enumerate(WINNING_LINE[:4]):
        (table, other)[count % 2].expect_moves(count)
        (table, other)[count % 2].play([move])
    table.reconnect(network)
    assert table.log() == WINNING_LINE[:4]


def two_devices(open_table, network, shared):
    here, there = open_table(site=network), open_table("/deal/1/")
    here.play_elsewhere(shared)
    there.post("/api/claims/", {"code": here.post("/api/transfers/")["code"]})
    there.page.goto("/")
    there.expect_moves(len(shared))
    there.settle()
    here.cut_off(network)
    return here, there, next(view for view in there.page.request.get("/api/games/").json()["results"] if view["moves"])


def test_a_game_played_differently_on_two_devices_becomes_two_games(open_table, network):
    here, there, view = two_devices(open_table, network, WINNING_LINE[:1])
    here.play(WINNING_LINE[1:3])
    mine = here.columns()
    there.drag("4H-5H")
    there.settle()
    here.reconnect(network)
    here.expect_notice("Both games are kept")
    assert here.columns() == mine
    assert [here.log(game) for game in here.games() if game["moves"]] == [WINNING_LINE[:3], [WINNING_LINE[0], "4H-5H"]]
    here.press("Open the other game")
    here.expect_moves(2)
    here.settle()
    assert here.columns() == there.columns()
    assert here.log(view) == [WINNING_LINE[0], "4H-5H"]


@pytest.mark.slow
def test_moves_set_aside_by_restart_outlast_play_on_another_device(open_table, network):
    here, there, _view = two_devices(open_table, network, WINNING_LINE[:1])
    here.play(WINNING_LINE[1:5])
    here.press("Restart")
    here.play(WINNING_LINE[:1])
    there.drag("4H-5H")
    there.settle()
    here.reconnect(network)
    here.expect_notice("Both games are kept")
    here.press("OK")
    here.press("Restore 5 moves")
    here.settle()
    assert here.log() == [*WINNING_LINE[:5], "restart", WINNING_LINE[0], "recall"]


@pytest.mark.slow
def test_a_win_counts_although_another_device_has_played_on(open_table, network):
    here, there, _view = two_devices(open_table, network, WINNING_LINE[:-1])
    here.play(WINNING_LINE[-1:])
    there.press("Restart")
    there.settle()
    there.drag(LOSING_LINE[0])
    there.settle()
    here.reconnect(network)
    here.expect_win()
    expect(here.page.locator("#wins")).to_have_text("1")
    assert {"played": 1, "won": 1}.items() <= here.page.request.get("/api/stats/me/").json().items()


@pytest.mark.slow
def test_a_tab_that_is_ahead_of_a_restored_backup_brings_it_up_to_date(open_table, tmp_path):
    with Server(tmp_path / "site", DATABASE_URL="") as site:
        table = open_table(site=site)
        table.play(WINNING_LINE[:2])
        site.command("backup", tmp_path / "copy").check_returncode()
        table.play(WINNING_LINE[2:5])
        first = table.view()
        table.page.goto("/deal/1/")
        table.settle()
        table.play(["4D-3D"])
        site.stop(signal.SIGKILL)
        for stale in site.folder.glob("alaska.sqlite3*"):
            stale.unlink()
        shutil.copy(tmp_path / "copy", site.folder / "alaska.sqlite3")
        site.start()
        eventually(lambda: table.log() == ["4D-3D"] and table.log(first) == WINNING_LINE[:5])
        table.play(["9C-TC"])
        assert table.log() == ["4D-3D", "9C-TC"]


@pytest.mark.slow
@on_linux
def test_the_page_keeps_a_move_while_the_disk_is_full(open_table, tmp_path):
    with Server(tmp_path, DATABASE_URL="") as site:
        table = open_table(site=site)
        site.limit_files(1)
        table.drag(WINNING_LINE[0])
        table.expect_sign("Offline")
        site.limit_files(None)
        table.settle()
        assert table.log() == WINNING_LINE[:1]


def test_a_fault_on_the_server_is_not_blamed_on_the_network_and_sending_resumes(open_table):
    def break_the_server(page):
        page.route_web_socket("**/ws/**", lambda socket: socket.close())
        page.route("**/api/outbox/", lambda route: route.fulfill(status=500, body="<h1>Oops</h1>"))

    table = open_table(prepare=break_the_server)
    table.drag(WINNING_LINE[0])
    table.expect_notice("not been uploaded yet")
    table.press("Hint")
    expect(table.page.locator("#remark")).to_contain_text("on our side")
    table.page.unroute("**/api/outbox/")
    table.settle()
    assert table.log() == WINNING_LINE[:1]
    expect(table.page.locator("#notice")).to_be_empty()


def test_after_one_failed_hint_the_next_press_tries_again(open_table):
    table = open_table()
    table.page.route("**/hint/", lambda route: route.abort(), times=1)
    table.press("Hint")
    table.expect_notice("online to get help")
    table.press("Hint")
    expect(table.page.get_by_role("button", name="Play it")).to_be_visible(timeout=30_000)


def test_an_exception_while_sending_does_not_stop_later_sending(open_table):
    def answer_nonsense_once(page):
        page.add_init_script('addEventListener("unhandledrejection", event => event.preventDefault())')
        page.route_web_socket("**/ws/**", lambda socket: socket.close())
        page.route("**/api/outbox/", lambda route: route.fulfill(json={}), times=1)

    table = open_table(prepare=answer_nonsense_once)
    table.play(WINNING_LINE[:2])
    assert table.log() == WINNING_LINE[:2]


def test_in_an_open_daily_only_the_turning_of_a_new_card_waits(open_table, network, server):
    table = open_table(f"/daily/{server.http.get('/api/daily/').json()['date']}/play/", site=network)
    table.play_elsewhere(
        until=lambda view: any(move[:2] in [c["up"][0] for c in view["columns"] if c["down"]] for move in view["legal"])
    )
    view, face_up = table.view(), sum(map(len, table.columns()))
    move = next(move for move in view["legal"] if move[:2] in [c["up"][0] for c in view["columns"] if c["down"]])
    table.cut_off(network)
    table.play([move])
    table.expect_notice("you must be online to turn over a card")
    assert sum(map(len, table.columns())) <= face_up
    table.reconnect(network)
    turned = table.columns()
    assert turned == [column["up"] for column in table.view()["columns"]]
    table.cut_off(network)
    for tool in ("Undo", "Redo"):
        table.press(tool)
        table.settle()
    assert table.columns() == turned


def test_with_storage_blocked_the_site_plays_online_and_the_sign_stays_true(open_table, network):
    table = open_table(site=network, prepare=lambda page: page.add_init_script(BLOCKED))
    table.play(WINNING_LINE[:2])
    table.cut_off(network)
    table.play(WINNING_LINE[2:3])
    table.expect_sign("Not saved")
    table.reconnect(network)
    assert table.log() == WINNING_LINE[:3]


def test_storage_that_fills_in_mid_game_loses_nothing(open_table):
    table = open_table()
    table.play(WINNING_LINE[:1])
    table.page.evaluate(f"void ({FULL})")
    table.play(WINNING_LINE[1:3])
    table.page.reload()
    table.expect_moves(3)
    assert table.log() == WINNING_LINE[:3]
