import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.common.limits import WRONG_CODES
from tests.lines import WINNING_LINE
from tests.players import action, any_action
from tests.server import Server, ask, hear
from tests.services import eventually, new_database


@pytest.fixture(scope="module")
def sites(postgres, redis, tmp_path_factory):
    """Started at the same moment on a new database, as if on two machines."""
    shared = {"DATABASE_URL": new_database(postgres.url), "REDIS_URL": redis.url, "ALASKA_SECRET_KEY": "k" * 50}
    both = [Server(tmp_path_factory.mktemp("site"), **shared, ALASKA_RATE_LIMITS="on").launch() for _ in range(2)]
    yield [site.wait() for site in both]
    for site in both:
        site.stop()
        assert "Traceback" not in site.log.read_text()


@pytest.fixture(scope="module", autouse=True)
def idle(sites):
    """Opened first, so that its minute passes while the other tests run."""
    player = sites[0].script()
    view = player.start(deal="1")
    with sites[0].game_socket(player, view, ping_interval=None) as socket:
        hear(socket)
        yield socket, view, time.monotonic()


@pytest.fixture
def players(sites):
    """One player, on each of the two."""
    first = sites[0].script()
    return first, sites[1].script(same_as=first)


def test_one_game_played_on_both_at_once_keeps_one_unbroken_log(players):
    start = players[0].start(deal="1")

    def play(player):
        view, accepted = start, []
        for _ in range(60):
            answer = player.submit(view, any_action(view)).json()
            view = answer["game"]
            accepted += [] if "error" in answer else [view["version"]]
        return accepted

    with ThreadPoolExecutor(2) as pool:
        versions = sorted(version for accepted in pool.map(play, players) for version in accepted)
    log = players[0].log(start)
    assert versions == [entry["version"] for entry in log] == list(range(1, len(versions) + 1))
    assert [entry["type"] for entry in log] == [("move", "undo")[index % 2] for index in range(len(log))]


def test_a_move_on_one_reaches_a_tab_on_the_other(sites, players):
    view = players[0].start(deal="1")
    with sites[1].game_socket(players[1], view) as socket:
        hear(socket)
        assert players[0].act(view, move="4D-3D") == hear(socket)["game"]


def test_both_deal_the_same_daily_and_totals_equal_a_recount(sites, players):
    today = players[0].get("/api/daily/").json()["date"]
    with ThreadPoolExecutor(4) as pool:
        everyone = [*players, *(site.script() for site in sites)]
        views = list(pool.map(lambda player: player.start(daily=today), everyone))
        twins = [player.start(deal="3") for player in everyone]
        list(pool.map(lambda player, view: player.play(view, WINNING_LINE), everyone, twins))
    assert all(view["columns"] == views[0]["columns"] for view in views)
    assert len({view["id"] for view in views}) == players[0].get("/api/deals/3/").json()["won"] == 3
    sites[0].assert_totals_equal_a_recount()


def test_a_win_on_one_reaches_the_leaderboard_on_the_other(sites):
    player = sites[0].script()
    view = player.start(daily=player.get("/api/daily/").json()["date"])
    with sites[1].socket("/ws/daily/") as first, sites[1].socket("/ws/daily/") as second:
        assert [hear(socket)["daily"]["won"] for socket in (first, second)] == [0, 0]
        while view["status"] != "won":
            view = player.act(view, move=player.post(f"/api/games/{view['id']}/hint/").json()["move"])
        for socket in (first, second):
            while not (board := hear(socket)["daily"])["won"]:
                pass
            assert [(row["place"], row["moves"]) for row in board["leaderboard"]] == [(1, view["moves"])]


def test_a_move_on_one_reaches_a_circle_on_the_other(sites, players):
    view = players[0].start(deal="1")
    circle = players[0].post("/api/circles/", {"nickname": "Ada", "game": view["id"]}).json()
    with sites[1].socket(f"/ws/circles/{circle['id']}/", players[1].headers) as socket:
        assert hear(socket)["deals"][0]["standings"][0]["status"] == "not_started"
        players[0].act(view, move="4D-3D")
        assert hear(socket)["deals"][0]["standings"][0]["status"] == "playing"


def test_rate_limits_are_shared(players):
    def guess(count):
        return players[count % 2].post("/api/claims/", {"code": "A" * 12}).status_code

    eventually(lambda: time.time() % WRONG_CODES.seconds < WRONG_CODES.seconds - 20)
    assert [guess(count) for count in range(WRONG_CODES.most + 2)] == [404] * WRONG_CODES.most + [429] * 2


@pytest.mark.slow
def test_an_idle_socket_survives_a_minute(idle):
    socket, view, opened = idle
    time.sleep(max(0, opened + 62 - time.monotonic()))
    assert ask(socket, action(view, move="4D-3D"))["game"]["version"] == 1


@pytest.mark.slow
def test_play_goes_on_without_redis_and_tabs_catch_up_when_it_is_back(sites, players, redis):
    view = players[0].start(deal="1")
    with sites[1].game_socket(players[1], view) as socket:
        hear(socket)
        redis.stop()
        view = players[0].act(view, move="4D-3D")
        assert sites[1].script().start()["version"] == 0
        assert sites[0].http.get("/healthz").status_code == 200
        redis.start()
        assert hear(socket)["game"] == view
        assert players[0].act(view, "undo") == hear(socket)["game"]


@pytest.mark.slow
def test_a_frozen_redis_is_reported_and_play_goes_on(sites, players, redis):
    def redis_is(reachable):
        return all(site.http.get("/healthz").json() == {"status": "ok", "redis": reachable} for site in sites)

    view = players[0].start(deal="1")
    eventually(lambda: redis_is(True))
    with sites[1].game_socket(players[1], view) as socket:
        hear(socket)
        redis.process.send_signal(signal.SIGSTOP)
        try:
            view = players[0].act(view, move="4D-3D")
            assert sites[1].script().start()["version"] == 0
            eventually(lambda: redis_is(False), seconds=20)
            view = players[0].act(view, "undo")
        finally:
            redis.process.send_signal(signal.SIGCONT)
        eventually(lambda: hear(socket)["game"] == view)
    eventually(lambda: redis_is(True))


@pytest.mark.slow
def test_an_outage_of_the_database_is_reported_and_ends_without_a_restart(sites, players, postgres):
    view = players[0].start(deal="1")
    move = action(view, move="4D-3D")
    with sites[0].game_socket(players[0], view) as socket:
        hear(socket)
        postgres.stop()
        assert ask(socket, move)["error"]["code"] == "unavailable"
        assert players[1].submit(view, move).json()["error"]["code"] == "unavailable"
        assert [site.http.get("/healthz").status_code for site in sites] == [503, 503]
        postgres.start()
        eventually(lambda: all(site.http.get("/healthz").status_code == 200 for site in sites))
        assert ask(socket, move)["game"] == players[1].submit(view, move).json()["game"]
    assert len(players[0].log(view)) == 1
