"""A site made with each release opens, whole, in this one. making.py and the make_*.py scripts say what is in each."""

import gzip
import json
import re
import sqlite3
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
every_release = pytest.mark.parametrize("release", RELEASES)
since_0_2_0 = pytest.mark.parametrize("release", RELEASES[1:])


def read(release, name):
    return gzip.decompress((Path(__file__).with_name(release) / f"{name}.gz").read_bytes()).decode()


SAID = {release: json.loads(read(release, "replies.json")) for release in RELEASES}


@pytest.fixture(scope="module", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def upgraded(request, tmp_path_factory):
    """A function that gives a release's site, running on today's code. Each site is started once."""
    postgres_url = request.getfixturevalue("postgres").url if request.param == "postgresql" else None
    sites = []

    @cache
    def start(release):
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
        sites.append(running.enter_context(Server(folder, DATABASE_URL=url, ALASKA_TIME_ZONE="UTC")))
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


@pytest.mark.parametrize(("release", "name"), [(each, name) for each in RELEASES for name in SAID[each]["players"]])
def test_every_game_and_action_is_there(player, release, name):
    games = SAID[release]["players"][name][EXPORT]["games"]
    old = [{key: game[key] for key in game if key != "repeat"} for game in games]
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
    assert player("two_dailies").get(f"/api/{path}").json()["me"]["result"]["place"] == 1
    assert player("two_dailies").record()["won"] == 1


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
    assert "Hard: gentler, from 15 Mar 2026" in dashboard
    assert "Dailies: harder, from" in dashboard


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
