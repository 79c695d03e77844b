import csv
import re
from datetime import date, timedelta
from html import unescape
from pathlib import Path

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.common.limits import FAILED_LOGINS
from games.models import Daily, Game
from games.players.lifecycle import delete_player
from games.players.names import name_of
from games.store.writer import writer
from stats.dashboard import panels
from stats.models import DailyTotals, Entry
from tests.lines import WINNING_LINE, WINNING_MOVES

LISTS = ["/admin/dashboard/", "/admin/games/game/", "/admin/games/player/", "/admin/stats/entry/"]


def begin(script, **order):
    view = script.start(**order)
    return script.act(view, move=view["legal"][0])


@pytest.mark.parametrize("path", [*LISTS, "/admin/dashboard/today/", "/admin/dashboard/export.csv"])
def test_only_staff_get_in(client, database, path):
    client.force_login(User.objects.create_user("visitor"))
    assert client.get(path)["Location"].startswith("/admin/login/")


def test_a_range_is_set_against_the_one_before(staff, new_script, clock):
    regular, passer_by = new_script(), new_script()
    begin(regular, deal="1")
    begin(passer_by, deal="1")
    clock.advance(days=1)
    regular.win()
    clock.advance(days=6)
    begin(regular, level="classic")
    page = staff.get("/admin/dashboard/?from=2026-03-12&to=2026-03-18").context
    names = ("played", "won", "abandoned", "players", "average_moves")
    assert [page["report"][name] for name in names] == [2, 1, 0, 1, WINNING_MOVES]
    assert [page["before"][name] for name in names] == [2, 0, 2, 2, None]
    assert page["in_progress"] == 1
    assert page["report"]["low"] == pytest.approx(0.0945, abs=1e-4)
    assert page["report"]["high"] == pytest.approx(0.9055, abs=1e-4)
    assert [row.rate["played"] for row in page["classic"]["ours"]] == [1, 1]
    returning = staff.get("/admin/dashboard/").context["returning"]
    assert [(row.rate["won"], row.rate["played"]) for row in returning] == [(1, 2), (1, 2)]


def test_an_abandoned_game_shows_how_far_it_got_and_can_come_back(script, clock):
    view = script.play(script.start(deal="3"), WINNING_LINE[:20])
    turned = 21 - sum(column["down"] for column in view["columns"])
    view = script.act(view, "restart")

    def abandoned():
        return {key: n for key, n in script.get("/api/stats/").json()["cards_turned_when_abandoned"].items() if n}

    clock.advance(hours=23)
    assert abandoned() == {}
    clock.advance(hours=2)
    assert abandoned() == {f"{turned // 3 * 3}–{turned // 3 * 3 + 2}": 1}
    script.act(view, "redo")
    assert abandoned() == {}


def test_filters_and_the_export(staff, script):
    script.win()
    begin(script, level="easy")
    assert staff.get("/api/stats/?level=EASY").json()["played"] == 1
    assert staff.get("/admin/dashboard/?level=easy").context["classic"] is None
    (row,) = csv.DictReader(staff.get("/admin/dashboard/export.csv?source=chosen").text.splitlines())
    assert row["day"] == "2026-03-11"
    assert row["level"] == "classic"
    assert row["played"] == "1"
    assert row["win_rate"] == "1.0000"


def test_the_exports_have_the_screens_figures_and_documented_columns(staff, new_script):
    for with_help, wins in [(False, True), (False, True), (True, True), (True, False)]:
        script = new_script()
        view = script.start(deal="3")
        if with_help:
            helped(view)
        script.play(view, WINNING_LINE if wins else WINNING_LINE[:1])
    page = staff.get("/admin/dashboard/").context
    assert (page["report"]["win_rate"], page["report"]["won_without_help"]["win_rate"]) == (0.75, 0.5)
    assert page["players"][-1] == ("11 Mar", 4, 0)
    assert [row.rate["played"] for row in page["breakdowns"][0][2]] == [4, 0, 0]
    manual = (Path(__file__).parents[2] / "docs/dashboard.md").read_text()
    for query in ("", "rows=days&from=2026-03-11"):
        (row,) = csv.DictReader(staff.get(f"/admin/dashboard/export.csv?{query}").text.splitlines())
        assert (row["played"], row["win_rate"], row["rate_without_help"]) == ("4", "0.7500", "0.5000")
        assert all(f"`{column}`" in manual for column in row)
    assert (row["new_players"], row["returning_players"]) == ("4", "0")


def test_growth_is_reported_only_when_it_is_clear():
    answers = [panels.growth(*counts) for counts in [(5, 0), (6, 3), (10_400, 10_000), (150, 100), (50, 100)]]
    assert answers == [
        "Nothing to compare with yet.",
        "No clear change.",
        "No clear change.",
        "Yes, up 50%.",
        "No, down 50%.",
    ]


@pytest.mark.parametrize(
    ("query", "said"),
    [
        *((dates, "Those dates") for dates in ("from=soon", "from=2026-04-01", "to=0001-01-01", "from=2001-01-01")),
        ("level=<b>", "That level"),
        ("variant=spider", "That game"),
        ("source=x", "That deal type"),
    ],
)
def test_a_bad_filter_is_explained_in_plain_words_and_dropped_from_the_links(staff, query, said):
    refusal = staff.get(f"/api/stats/?{query}")
    assert refusal.status_code == 400
    for path in ("/admin/dashboard/", "/admin/dashboard/export.csv"):
        page = staff.get(f"{path}?{query}")
        assert page.status_code == 400
        (alert,) = re.findall(r'role="alert">(.*?)</p>', page.text)
        assert alert.startswith(said)
    links = re.findall(r'href="(/admin/dashboard/\?[^"]+)"', page.text)
    assert [staff.get(unescape(link)).status_code for link in (links[0], links[3])] == [200, 200]


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("", ["Alaska", "30 days"]),
        ("variant=yukon&from=2026-03-05", ["Yukon", "7 days"]),
        ("to=2026-03-01", ["Alaska"]),
    ],
)
def test_the_selected_game_and_range_are_marked(staff, query, marked):
    assert re.findall(r'aria-current="true">(.*?)<', staff.get(f"/admin/dashboard/?{query}").text) == marked


def test_no_list_makes_more_queries_for_more_games_and_no_figure_reads_a_game(staff, new_script, known_daily):
    def queries():
        found = []
        for path in LISTS:
            with CaptureQueriesContext(connection) as captured:
                assert staff.get(path).status_code == 200
            found.append([query["sql"] for query in captured])
        return found

    counts = []
    for _ in range(2):
        player = new_script()
        player.play(player.start(daily="2026-03-11"), WINNING_LINE)
        begin(player)
        counts.append([*map(len, queries())])
    assert counts[0] == counts[1]
    # The list of fast wins is not a figure. test_bots.py checks that it reads only its own index.
    assert ["too_fast" in query for query in queries()[0] if "games_game" in query] == [True]


def test_staff_search_and_replay_but_cannot_change_or_learn_todays_number(staff, script, monkeypatch):
    monkeypatch.setattr(panels, "ENOUGH_GAMES", 1)
    daily, chosen = begin(script, daily="2026-03-11"), begin(script, deal="1234")
    game = f"/admin/games/game/{daily['id']}"
    for path in [*LISTS, f"{game}/change/", f"{game}/replay/"]:
        assert Daily.objects.get().deal[:10] not in staff.get(path).text
    assert "/deal/1234/" in staff.get("/admin/dashboard/").text
    for term, found in [("#1,234", [chosen]), (daily["id"], [daily]), ("9" * 20, []), ("x", [])]:
        listed = staff.get("/admin/games/game/", {"q": term}).context["cl"].result_list
        assert [str(each.pk) for each in listed] == [view["id"] for view in found]
    assert staff.post(f"{game}/change/").status_code == 403
    assert staff.post(f"{game}/delete/").status_code == 403
    assert Game.objects.count() == 2


def test_staff_hide_a_leaderboard_entry_and_restore_it(staff, script, known_daily):
    script.play(script.start(daily="2026-03-11"), WINNING_LINE)
    for name, listed in [("hide", 0), ("restore", 1)]:
        staff.post("/admin/stats/entry/", {"action": name, "_selected_action": Entry.objects.get().game_id})
        board = script.get("/api/daily/").json()
        assert len(board["leaderboard"]) == listed
        assert (board["me"]["result"]["place"] or 0) == listed
        assert board["won"] == 1


def test_failed_logins_are_throttled(client, database, rate_limits, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    User.objects.create_user("operator", password="right", is_staff=True)

    def log_in(password, address="192.0.2.1"):
        client.logout()
        return client.post("/admin/login/", {"username": "operator", "password": password}, REMOTE_ADDR=address)

    assert {log_in("right").status_code for _ in range(FAILED_LOGINS.most + 1)} == {302}
    assert {log_in("wrong").status_code for _ in range(FAILED_LOGINS.most)} == {200}
    assert "Too many failed logins" in log_in("right").text
    assert log_in("right", "192.0.2.2").status_code == 302


def helped(view):
    def store(batch):
        batch.load([int(view["id"])])[0].assisted = True

    writer.run(store, Game.objects.get(pk=view["id"]).player_id)


def test_a_loss_with_help_still_counts_against_a_win_without(staff, new_script, known_daily):
    for level in ("normal", "normal", "classic"):
        script = new_script()
        while not (view := script.start(level=level))["legal"]:
            pass
        helped(script.act(view, move=view["legal"][0]))
    for with_help in (True, False):
        script = new_script()
        view = script.start(daily="2026-03-11")
        if with_help:
            helped(view)
        script.play(view, WINNING_LINE)
    page = staff.get("/admin/dashboard/").context

    def counts(rows):
        return [(row.rate["won"], row.rate["played"]) for row in rows]

    assert [check.results.without_help["played"] for check in page["level_checks"]] == [0, 2, 0]
    assert counts(page["classic"]["ours"]) == [(0, 1), (0, 1)]
    assert counts(page["dailies"]) == [(1, 2)]
    assert [page["report"][name]["win_rate"] for name in ("won_without_help", "won_with_help")] == [0.2, 0.2]
    assert staff.get("/api/stats/").json()["won_without_help"]["win_rate"] == 0.2


def test_a_reversed_range_keeps_the_other_filters_and_a_heading_names_them(staff):
    for path in ("/admin/dashboard/", "/admin/dashboard/export.csv"):
        page = staff.get(f"{path}?from=2026-03-09&to=2026-03-01&variant=yukon&level=hard")
        assert "<h2>Yukon · Hard</h2>" in page.text


def test_a_level_lists_all_its_dailies_of_four_months(staff):
    days = [date(2026, 3, 11) - timedelta(back) for back in range(119)]
    writer.run(lambda batch: DailyTotals.objects.bulk_create(DailyTotals(date=day, played=1, won=0) for day in days))
    assert len(staff.get("/admin/dashboard/?level=hard&from=2025-11-01").context["dailies"]) == 34


def test_an_entry_is_hidden_from_an_old_list_found_later_and_logged(staff, script, known_daily, clock):
    game = script.play(script.start(daily="2026-03-11"), WINNING_LINE)["id"]
    entries = "/admin/stats/entry/"
    (ticked,) = re.findall(r'name="_selected_action" value="(\d+)"', staff.get(entries).text)
    clock.advance(days=1)

    def act(action):
        return staff.post(entries, {"action": action, "_selected_action": ticked}, follow=True).text

    said = act("hide")
    assert Game.objects.get().hidden
    assert "Hidden from the leaderboard: 1." in said
    assert "Already hidden: 1." in act("hide")
    player = Game.objects.get().player_id
    for path, query in [
        (entries, {"hidden__exact": 1}),
        (entries, {"q": name_of(player).upper()}),
        ("/admin/games/player/", {"q": name_of(player)}),
    ]:
        assert f"/admin/games/player/{player}/change/" in staff.get(path, query).text
    assert "Restored to the leaderboard: 1." in act("restore")
    assert not Game.objects.get().hidden
    assert staff.get(f"/admin/games/game/{game}/history/").text.count(" the leaderboard") == 2
    delete_player(player)
    assert "Not found: 1." in act("hide")


@pytest.mark.parametrize("path", ["/admin/stats/entry/", "/admin/dashboard/tune/"])
def test_a_form_from_before_a_logout_or_a_new_login_is_said_not_to_have_acted(staff, path):
    strict = Client(enforce_csrf_checks=True)
    strict.cookies = staff.cookies
    assert "so that was not done" in strict.post(path, follow=True).text
    assert "so that was not done" not in staff.post("/admin/logout/", follow=True).text
    assert "so that was not done" in staff.post(path, follow=True).text


def test_people_cannot_play_among_simulated_games_until_they_are_cleared(client, new_script, capsys):
    call_command("simulate", "--games", "2", "--days", "1")
    assert "demo site" in client.post("/api/players/", content_type="application/json").text
    call_command("simulate", "--clear")
    assert "People can now play" in capsys.readouterr().out
    new_script().win()
    call_command("simulate", "--clear")
    assert "no simulated games in" in capsys.readouterr().out
    totals = client.get("/api/stats/").json()
    assert (totals["simulated"], totals["played"]) == (False, 1)


def test_growth_is_not_measured_against_a_range_in_which_the_site_opened(new_script, staff, clock):
    for days in (5, 5):
        script = new_script()
        script.act(script.start(deal="1"), move="4D-3D")
        clock.advance(days=days)
    page = staff.get("/admin/dashboard/?from=2026-03-15").text
    assert "Nothing to compare with yet" in page
    assert "+0%" not in page
    assert "No clear change" in staff.get("/admin/dashboard/?from=2026-03-16&to=2026-03-20").text
