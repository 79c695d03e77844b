"""A site made with each release opens, whole, in this one. make_site.py says what is in it."""

import gzip
import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import psycopg
import pytest

from tests.server import PASSWORD, Server
from tests.services import new_database
from tests.site.conftest import postgres  # noqa: F401

RELEASE = Path(__file__).with_name("0.1.0")
EXPORT = "players/me/export/"


def read(name):
    return gzip.decompress((RELEASE / f"{name}.gz").read_bytes()).decode()


SAID = json.loads(read("replies.json"))


@pytest.fixture(scope="module", params=["sqlite", "postgresql"])
def site(request, tmp_path_factory):
    folder, url = tmp_path_factory.mktemp("upgraded"), ""
    if request.param == "sqlite":
        with closing(sqlite3.connect(folder / "alaska.sqlite3")) as database:
            database.executescript(read("sqlite.sql"))
    else:
        url = new_database(request.getfixturevalue("postgres").url)
        with psycopg.connect(url) as database:
            database.execute(read("postgresql.sql"))
    with Server(folder, DATABASE_URL=url, ALASKA_TIME_ZONE="UTC") as running:
        yield running
    assert running.log.read_text() == ""


def player(site, name):
    return site.script(same_as=SimpleNamespace(token=SAID["players"][name]["token"]))


def as_known(new, old):
    """The reply without the fields that it has gained since."""
    if isinstance(old, dict):
        return {key: as_known(new[key], old[key]) for key in old}
    if isinstance(old, list):
        return [as_known(*pair) for pair in zip(new, old, strict=True)]
    return new


@pytest.mark.parametrize("name", SAID["players"])
def test_every_game_and_action_is_there(site, name):
    old = [{key: game[key] for key in game if key != "repeat"} for game in SAID["players"][name][EXPORT]["games"]]
    assert as_known(player(site, name).get(f"/api/{EXPORT}").json()["games"], old) == old


@pytest.mark.parametrize("variant", ["alaska", "yukon", "russian"])
def test_a_record_that_was_right_is_unchanged(site, variant):
    old = SAID["players"]["keen"][path := f"stats/me/?variant={variant}"]
    assert as_known(player(site, "keen").get(f"/api/{path}").json(), old) == old


def test_a_deal_won_on_two_joined_devices_now_counts_once(site):
    assert SAID["players"]["joined_twice"]["stats/me/?variant=alaska"]["won"] == 2
    assert player(site, "joined_twice").record()["won"] == 1


def test_the_daily_that_was_won_now_counts_and_ranks(site):
    path = f"daily/{SAID['day']}/"
    assert SAID["players"]["two_dailies"][path]["me"]["result"]["place"] is None
    assert player(site, "two_dailies").get(f"/api/{path}").json()["me"]["result"]["place"] == 1
    assert player(site, "two_dailies").record()["won"] == 1


def test_the_statistics_equal_a_recount(site):
    site.assert_totals_equal_a_recount()
    assert site.http.get("/api/deals/5/").json()["best_moves"] > 0
    assert site.http.get("/api/deals/5/").json()["unassisted"]["won"] == 0


def test_staff_log_in(site):
    csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)"', site.http.get("/admin/login/").text)[1]
    site.http.post("/admin/login/", data={"username": "operator", "password": PASSWORD, "csrfmiddlewaretoken": csrf})
    assert site.http.get("/admin/dashboard/").status_code == 200


def test_the_recovery_code_and_a_joined_device_play_on(site):
    """Last, as it changes the games."""
    newcomer, joined = site.script(), site.script(same_as=SimpleNamespace(token=SAID["joined_token"]))
    assert newcomer.post("/api/claims/", {"code": SAID["recovery_code"]}).status_code == 200
    unfinished = [view for view in newcomer.get("/api/games/").json()["results"] if view["status"] == "playing"]
    assert len(unfinished) == 6
    for view in unfinished:
        while view["status"] != "won":
            hint = newcomer.post(f"/api/games/{view['id']}/hint/").json()
            assert hint["verdict"] == "winnable"
            view = joined.play(view, hint["plan"])
    assert joined.start()["version"] == 0
    site.assert_totals_equal_a_recount()
