from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import psycopg
import pytest

from tests.players import any_action
from tests.server import ZONE_AT_NOON, Server
from tests.services import new_database

from .walker import ALWAYS_MET, Walker, body_of, daily_deal

WALKERS, STEPS_EACH = 16, 9
PLAYERS_WITH_TWO_TABS, GAMES_EACH, TURNS = 4, 5, 3
ALSO_MET = {
    "unassisted win",
    "move into a chosen space",
    "help in a second game",
    "win over several games",
    "daily won late",
    "daily won through its deal link",
    "join with a deal in common",
    "deal given up",
}


class Site:
    """Two processes, with one of each player's devices on each. Other walkers are there too, and time is real."""

    is_shared, can_pass_days = True, False

    def __init__(self, servers):
        self.servers = servers

    def new_devices(self):
        return [server.script() for server in self.servers]

    def now(self):
        return datetime.now(ZoneInfo(ZONE_AT_NOON))

    def tick(self, rng):
        pass

    def restored_afterwards(self):
        return nullcontext()  # A restore would lose the other walkers' games.

    def active_ms(self, rng):
        return 0  # so that a game's time is known, however slow the machine


@pytest.fixture
def site(postgres, redis, tmp_path_factory):
    database = new_database(postgres.url)
    shared = {"DATABASE_URL": database, "REDIS_URL": redis.url, "ALASKA_SECRET_KEY": "k" * 50}
    servers = [Server(tmp_path_factory.mktemp("site"), **shared).launch() for _ in range(2)]
    try:
        site = Site([server.wait() for server in servers])
        fix_dailies(database, site.now().date())
        yield site
    finally:
        for server in servers:
            server.stop()


def fix_dailies(database, today):
    """Today's and yesterday's, since the model must know the cards and an open daily's number is secret."""
    with psycopg.connect(database) as connection:
        for day in (today, today - timedelta(days=1)):
            connection.execute(
                "INSERT INTO games_daily (date, deal, predicted) VALUES (%s, %s, 0.25) "
                "ON CONFLICT (date) DO UPDATE SET deal = excluded.deal",
                [day, str(daily_deal(day))],
            )


def walk(site, seed):
    walker = Walker(site, seed, players=2)
    walker.walk_a_round(STEPS_EACH)
    walker.check_everything()
    return walker.met


def move_and_ask_for_hints(tab, view):
    """Returns how many of its actions were accepted. The other tab makes the rest stale."""
    accepted = 0
    for _ in range(TURNS):
        response = tab.submit(view, any_action(view))
        assert response.status_code in (200, 409), response.content
        accepted += response.status_code == 200
        view = body_of(tab.post(f"/api/games/{view['id']}/hint/"))["game"]
    return accepted


def play_in_two_tabs(site):
    first = site.servers[0].script()
    tabs = [first, site.servers[1].script(same_as=first)]
    with ThreadPoolExecutor(len(tabs)) as pool:
        for number in range(2, 2 + GAMES_EACH):
            start = first.start(deal=str(number), level="easy")
            accepted = sum(pool.map(move_and_ask_for_hints, tabs, [start] * len(tabs)))
            view = first.read(start)
            assert view["version"] == accepted
            assert view["hints"] == TURNS * len(tabs)


@pytest.mark.slow
def test_walkers_at_once_agree_with_the_model_and_never_deadlock(site, postgres):
    with ThreadPoolExecutor(WALKERS + PLAYERS_WITH_TWO_TABS) as pool:
        walks = [pool.submit(walk, site, seed) for seed in range(WALKERS)]
        tabs = [pool.submit(play_in_two_tabs, site) for _ in range(PLAYERS_WITH_TWO_TABS)]
    assert (postgres.folder / "log").read_text().count("deadlock") == 0
    for finished in tabs:
        finished.result()
    met = sum((finished.result() for finished in walks), Counter())
    assert not (ALWAYS_MET | ALSO_MET) - set(+met)
    for server in site.servers:
        assert "Traceback" not in server.log.read_text()
    site.servers[0].assert_totals_equal_a_recount()
