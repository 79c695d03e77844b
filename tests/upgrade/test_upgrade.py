"""A site made with each release opens, whole, in this one. making.py and the make_*.py scripts say what is in each."""

import gzip
import json
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from tests.browser.chromium import FOR_SPEED, HOW_TO_GET_IT, chromium, find_chromium
from tests.conftest import missing
from tests.server import PASSWORD, Server
from tests.services import eventually, new_database
from tests.site.conftest import postgres  # noqa: F401

RELEASES = ["0.1.0", "0.2.0"]
EXPORT = "players/me/export/"
HID_HELP = "first_game_won_after_hints_in_second"
every_release = pytest.mark.parametrize("release", RELEASES)
since_0_2_0 = pytest.mark.parametrize("release", RELEASES[1:])


def read(release, name):
    return gzip.decompress((Path(__file__).with_name(release) / f"{name}.gz").read_bytes()).decode()


SAID = {release: json.loads(read(release, "replies.json")) for release in RELEASES}
every_player = pytest.mark.parametrize(
    ("release", "name"), [(each, name) for each in RELEASES for name in SAID[each]["players"]]
)


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def old_site(request, tmp_path_factory):
    """A function that gives a server, not yet started, on a new copy of a release's data."""
    postgres_url = request.getfixturevalue("postgres").url if request.param == "postgresql" else None

    def restore(release):
        folder, url = tmp_path_factory.mktemp("upgraded"), ""
        if postgres_url:
            url = new_database(postgres_url)
            with psycopg.connect(url) as database:
                database.execute(read(release, "postgresql.sql"))
        else:
            with closing(sqlite3.connect(folder / "alaska.sqlite3")) as database:
                database.executescript(read(release, "sqlite.sql"))
        if key := SAID[release].get("secret_key"):
            (folder / "secret_key").write_text(key)
        return Server(folder, DATABASE_URL=url, ALASKA_TIME_ZONE="UTC")

    return restore


@pytest.fixture(scope="module")
def upgraded(old_site):
    """A function that gives a release's site, running on today's code. Each site is started once."""
    sites = []

    @cache
    def start(release):
        sites.append(running.enter_context(old_site(release)))
        return sites[-1]

    with ExitStack() as running:
        yield start
    for site in sites:
        assert site.log.read_text() == ""


@pytest.fixture
def site(upgraded, release):
    return upgraded(release)


def with_token(site, token):
    return site.script(same_as=SimpleNamespace(token=token))


@pytest.fixture
def player(site, release):
    return lambda name: with_token(site, SAID[release]["players"][name]["token"])


def log_in(site):
    csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)"', site.http.get("/admin/login/").text)[1]
    site.http.post("/admin/login/", data={"username": "operator", "password": PASSWORD, "csrfmiddlewaretoken": csrf})


def as_known(new, old):
    """The reply without the fields that it has gained since."""
    if isinstance(old, dict):
        return {key: as_known(new[key], old[key]) for key in old}
    if isinstance(old, list):
        return [as_known(*pair) for pair in zip(new, old, strict=True)]
    return new


@every_player
def test_every_game_and_action_is_there(player, release, name):
    games = SAID[release]["players"][name][EXPORT]["games"]
    old = [{key: game[key] for key in game if key != "repeat"} for game in games]
    if name == HID_HELP:
        old[0]["assisted"] = True
    assert as_known(player(name).get(f"/api/{EXPORT}").json()["games"], old) == old


@every_release
@pytest.mark.parametrize("variant", ["alaska", "yukon", "russian"])
def test_a_record_that_was_right_is_unchanged(player, release, variant):
    old = SAID[release]["players"]["keen"][path := f"stats/me/?variant={variant}"]
    assert as_known(player("keen").get(f"/api/{path}").json(), old) == old


@pytest.mark.parametrize(("release", "wins_before"), [("0.1.0", 2), ("0.2.0", 1)])
def test_a_deal_won_on_two_joined_devices_counts_once(player, release, wins_before):
    assert SAID[release]["players"]["joined_twice"]["stats/me/?variant=alaska"]["won"] == wins_before
    assert player("joined_twice").record()["won"] == 1


@pytest.mark.parametrize(("release", "place_before"), [("0.1.0", None), ("0.2.0", 1)])
def test_the_daily_that_was_won_counts_and_ranks(player, release, place_before):
    path = f"daily/{SAID[release]['day']}/"
    assert SAID[release]["players"]["two_dailies"][path]["me"]["result"]["place"] == place_before
    result, leader = (player(name).get(f"/api/{path}").json()["me"]["result"] for name in ("two_dailies", "keen"))
    # The one move of the other game now counts too.
    assert (result["place"], result["moves"]) == (2, leader["moves"] + 1)
    assert player("two_dailies").record()["won"] == 1


@every_release
def test_stored_dailies_have_their_progress(player, release):
    result = player("keen").get(f"/api/daily/{SAID[release]['day']}/").json()["me"]["result"]
    assert (result["turned"], result["home"]) == (21, 52)
    assert result["further_than"] is not None


def assert_no_worse(new, old, may_lose_unassisted):
    assert new["streak"]["current"] >= old["streak"]["current"]
    assert new["streak"]["best"] >= old["streak"]["best"]
    for now, before in [(new, old)] if may_lose_unassisted else [(new, old), (new["unassisted"], old["unassisted"])]:
        for best in ("best_moves", "best_seconds") if before["won"] else ():
            assert now[best] <= before[best]


@every_player
def test_nobody_loses_a_win_a_best_a_streak_or_a_day_in_the_calendar(site, player, release, name):
    replies = SAID[release]["players"][name]
    # 0.1.0 counted this player's two wins of one deal twice, which 0.2.0 corrected.
    counted_twice = (release, name) == ("0.1.0", "joined_twice")
    for path in [path for path in replies if path.startswith("stats/") and not counted_twice]:
        new, old = player(name).get(f"/api/{path}").json(), replies[path]
        for now, before in [(new, old), *((new["levels"][level], each) for level, each in old["levels"].items())]:
            assert now["won"] >= before["won"]
            assert now["unassisted"]["won"] >= before["unassisted"]["won"] or name == HID_HELP
            assert_no_worse(now, before, name == HID_HELP)
    for path in [path for path in replies if path.startswith("daily/")]:
        new, old = player(name).get(f"/api/{path}").json()["me"], replies[path]["me"]
        assert all(new[streak]["best"] >= old[streak]["best"] for streak in ("days_played", "days_won"))
    # Both releases' calendars showed a day as won if any game of its daily was.
    for day in {game["daily"] for game in replies[EXPORT]["games"] if game["daily"] and game["won_at"]}:
        assert player(name).get(f"/api/daily/{day}/").json()["me"]["result"]["status"] == "won"


@pytest.mark.parametrize("release", ["0.2.0"])
class TestResultsThatWereMiscounted:
    @pytest.mark.parametrize(
        ("name", "moves"),
        [
            ("win_became_repeat_after_join", 1 + 97),
            ("second_game_won_after_moves_in_first", 4 + 97),
            ("closed_daily_won_after_move_by_deal_link", 1 + 99),
        ],
    )
    def test_a_win_that_was_set_aside_comes_back(self, player, release, name, moves):
        assert SAID[release]["players"][name]["stats/me/?variant=alaska"]["won"] == 0
        record = player(name).record()
        assert (record["played"], record["won"], record["streak"]) == (1, 1, {"current": 1, "best": 1})
        assert record["unassisted"]["best_moves"] == record["levels"]["classic"]["best_moves"] == moves

    def test_hidden_help_is_marked(self, player):
        record = player(HID_HELP).record()
        assert (record["won"], record["best_moves"], record["average_moves"]) == (1, 93, 93 + 2)
        assert (record["unassisted"]["won"], record["unassisted"]["best_moves"]) == (0, None)

    def test_a_best_streak_that_was_shown_is_kept(self, player):
        assert player("moved_in_lost_game_after_three_wins").record()["streak"] == {"current": 0, "best": 4}

    def test_a_time_of_zero_is_no_longer_a_public_best(self, site, release):
        (path,) = (path for path in SAID[release]["players"]["won_with_zero_active_ms"] if path.startswith("deals/"))
        figures = site.http.get(f"/api/{path}").json()
        assert (figures["won"], figures["best_moves"], figures["best_seconds"]) == (1, 99, None)

    def test_a_late_daily_keeps_its_streak_but_was_not_won_on_the_day(self, player):
        board = player("daily_won_two_days_late").get("/api/daily/2026-03-13/").json()
        assert (board["played"], board["won"], board["leaderboard"]) == (1, 0, [])
        assert (board["me"]["result"]["late"], board["me"]["days_won"]["best"]) == (True, 3)
        result = player("daily_won_on_its_day").get("/api/daily/2026-03-12/").json()["me"]["result"]
        assert (result["late"], result["place"]) == (False, 1)

    def test_an_unnamed_circle_no_longer_stores_a_nickname(self, player, release):
        founder = player(name := "founder_of_unnamed_circle")
        path = f"/api/circles/{SAID[release]['circles'][name]['id']}/"
        renamed = founder.patch(path, {"nickname": "Cyril"}).json()
        founder.patch(path, {"nickname": "Cyrus"})
        assert renamed["name"] == "Cyril and friends"


def without_background_figures(reply):
    """A server works out pars and accuracies only after someone has asked for them, so two can differ in those."""
    if isinstance(reply, dict):
        stored = reply.keys() - {"par", "par_pending", "accuracy", "accuracy_status"}
        return {key: without_background_figures(reply[key]) for key in stored}
    return [*map(without_background_figures, reply)] if isinstance(reply, list) else reply


@pytest.mark.slow
@since_0_2_0
def test_an_upgrade_that_is_killed_part_way_finishes_at_the_next_start(old_site, player, release):
    interrupted = old_site(release)
    # The first comes after migration 0011 has changed the games, and the second after the recount has stored some rows.
    for statement in ('INSERT INTO "games_personalbest"', "INSERT INTO stats_playertotals"):
        command = [sys.executable, Path(__file__).with_name("die_at.py"), statement]
        assert subprocess.run(command, env=interrupted.env).returncode == -signal.SIGKILL
    with interrupted:
        assert "Recounting" in interrupted.said
        for name, replies in SAID[release]["players"].items():
            for path in [f"/api/{path}" for path in replies if path != "token"]:
                found = with_token(interrupted, replies["token"]).get(path).json()
                assert without_background_figures(found) == without_background_figures(player(name).get(path).json())
        interrupted.assert_totals_equal_a_recount()


@every_release
def test_the_statistics_equal_a_recount(site):
    site.assert_totals_equal_a_recount()
    assert site.http.get("/api/deals/5/").json()["best_moves"] > 0
    assert site.http.get("/api/deals/5/").json()["unassisted"]["won"] == 0


@since_0_2_0
def test_settings_memberships_and_given_up_deals_are_there(player, release):
    for name, replies in SAID[release]["players"].items():
        old = {key: replies[EXPORT][key] for key in ("name", "settings", "circles", "given_up")}
        assert as_known(player(name).get(f"/api/{EXPORT}").json(), old) == old


@since_0_2_0
@pytest.mark.parametrize("founder", ["circle_founder", "founder_of_unnamed_circle"])
def test_a_circle_keeps_its_members_deals_and_link(player, release, founder):
    circle = SAID[release]["circles"][founder]
    reply = SAID[release]["players"][founder][path := f"circles/{circle['id']}/"]
    old = {key: reply[key] for key in ("name", "me", "members", "deals")}  # The other fields depend on today's date.
    assert as_known(player(founder).get(f"/api/{path}").json(), old) == old
    assert player(founder).post("/api/circles/check/", {"code": circle["link"]}).status_code == 204


@since_0_2_0
def test_the_tuning_is_there(site):
    log_in(site)
    dashboard = site.http.get("/admin/dashboard/").text
    site.http.cookies.clear()
    assert "Hard: easier, from 15 Mar 2026" in dashboard
    assert "Daily challenge: harder, from" in dashboard


@since_0_2_0
def test_a_second_recovery_code_works(site, release):
    newcomer = site.script()
    assert newcomer.post("/api/claims/", {"code": SAID[release]["second_recovery_code"]}).status_code == 200
    assert newcomer.get(f"/api/{EXPORT}").json()["name"] == SAID[release]["players"]["keen"][EXPORT]["name"]


@since_0_2_0
def test_what_a_browser_had_not_sent_arrives_once(site, release):
    if not find_chromium():
        missing(HOW_TO_GET_IT)
    stored = json.loads(read(release, "browser.json"))
    owner, errors = with_token(site, stored["token"]), []
    # The test's server has another port, and the cookies must not expire as the fixture ages.
    state = {
        "cookies": [{**cookie, "expires": -1} for cookie in stored["state"]["cookies"]],
        "origins": [{**origin, "origin": site.url} for origin in stored["state"]["origins"]],
    }

    def export():
        return owner.get(f"/api/{EXPORT}").json()

    def games():
        return [
            (game["deal"], game["level"], game["source"], [entry["move"] for entry in game["log"]])
            for game in export()["games"]
        ]

    # The two reserve deals that were never touched must not become games.
    expected = [(deal, "normal", "dealt", moves) for deal, moves in stored["moves_by_deal"].items()]
    assert [len(moves) for *_, moves in games()] == [2]
    with chromium(*FOR_SPEED) as browser:
        # The second visit sends everything again, as a browser would that had lost the answers.
        for _ in range(2):
            owner.patch("/api/players/me/settings/", {"theme": "green"})
            with browser.new_context(storage_state=state, service_workers="block") as context:
                context.on("weberror", lambda error: errors.append(str(error.error)))
                context.new_page().goto(site.url)
                eventually(lambda: export()["settings"]["theme"] == "dark", seconds=30)
                eventually(lambda: sum(len(moves) for *_, moves in games()) >= 9, seconds=30)
            assert sorted(games()) == sorted(expected)
    assert export()["settings"]["fourColours"]
    assert owner.record()["played"] == 2
    assert errors == []


@every_release
def test_staff_log_in(site):
    log_in(site)
    assert site.http.get("/admin/dashboard/").status_code == 200


@every_release
def test_the_recovery_code_and_a_joined_device_play_on(site, release):
    """Last, as it changes the games."""
    newcomer, joined = site.script(), with_token(site, SAID[release]["joined_token"])
    assert newcomer.post("/api/claims/", {"code": SAID[release]["recovery_code"]}).status_code == 200
    unfinished = [view for view in newcomer.get("/api/games/").json()["results"] if view["status"] == "playing"]
    assert len(unfinished) == 6
    for view in unfinished:
        while view["status"] != "won":
            hint = newcomer.post(f"/api/games/{view['id']}/hint/").json()
            assert hint["verdict"] == "winnable"
            view = joined.play(view, hint["plan"])
    assert joined.start()["version"] == 0
    site.assert_totals_equal_a_recount()
