import json
import sys
import time
from contextlib import ExitStack

import psutil
import pytest
from websockets.exceptions import ConnectionClosed

from games.common import limits
from games.models import Code, Game, Player
from games.services.clean_up import clean_up
from games.store import guard
from tests.players import action
from tests.server import Server, ask, hear, on_linux
from tests.services import eventually


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """With its limits on, and under a cap on memory."""
    with Server(tmp_path_factory.mktemp("site"), ALASKA_RATE_LIMITS="on", REDIS_URL="") as running:
        if sys.platform == "linux":
            psutil.Process(running.process.pid).rlimit(psutil.RLIMIT_DATA, (10**9, 10**9))
        yield running
    assert running.log.read_text() == ""


@on_linux
@pytest.mark.parametrize("announced", [True, False], ids=["with-length", "chunked"])
def test_a_100_mb_post_is_refused_without_being_kept(site, announced):
    player = site.script()
    player.post(f"/api/games/{player.start()['id']}/hint/")  # so that the solver has loaded
    process = psutil.Process(site.process.pid)
    before, written = site.megabytes(), process.io_counters().write_chars
    headers = player.headers | ({"Content-Length": str(10**8)} if announced else {})
    response = site.http.post("/api/games/", content=(b" " * 10**6 for _ in range(100)), headers=headers)
    assert response.status_code == 413
    assert response.json()["error"]["code"] == "too_large"
    assert site.megabytes() - before < 30
    assert process.io_counters().write_chars - written < 10**7


def test_a_small_chunked_body_is_read(site):
    response = site.http.post("/api/games/", content=iter([b'{"deal"', b': "7"}']), headers=site.script().headers)
    assert response.json()["deal"] == "7"


def test_large_and_deep_messages_are_refused_and_a_huge_one_closes_the_socket(site):
    player = site.script()
    view = player.start(deal="1")
    assert player.submit(view, b"[" * 30_000 + b"]" * 30_000).status_code == 400
    with site.game_socket(player, view) as socket:
        hear(socket)
        assert ask(socket, " " * 100_000)["error"]["code"] == "too_large"
        assert ask(socket, action(view, move="4D-3D"))["game"]["version"] == 1
        with pytest.raises(ConnectionClosed):
            ask(socket, " " * 2_000_000)


def test_a_player_has_only_so_many_sockets(site):
    player = site.script()
    view = player.start(deal="1")

    def greeting():
        with site.game_socket(player, view) as socket:
            return hear(socket)

    with ExitStack() as tabs:
        for _ in range(limits.SOCKETS_PER_PLAYER):
            assert "game" in hear(tabs.enter_context(site.game_socket(player, view)))
        assert greeting()["error"]["code"] == "throttled"
    eventually(lambda: "game" in greeting())


def overspend(site):
    """A new player's answers to one action too many on a socket, and then to one over REST."""
    player = site.script()
    view = player.start(deal="1")
    with site.game_socket(player, view, max_queue=None) as socket:
        hear(socket)
        for _ in range(limits.ACTIONS.most + 1):
            socket.send(json.dumps({"action_id": "a"}))
        codes = [hear(socket)["error"]["code"] for _ in range(limits.ACTIONS.most + 1)]
    return codes, player.submit(view, action(view, move="4D-3D"))


def test_a_socket_and_rest_share_one_allowance_of_actions(site):
    window = time.time() // limits.ACTIONS.seconds
    codes, response = overspend(site)
    if window != time.time() // limits.ACTIONS.seconds:  # the allowance was renewed part of the way through
        codes, response = overspend(site)
    assert codes == ["invalid"] * limits.ACTIONS.most + ["throttled"]
    assert response.status_code == 429


def test_a_classroom_behind_one_address_plays_freely(new_script, rate_limits):
    for pupil in [new_script() for _ in range(60)]:
        for _ in range(3):
            view = pupil.start(deal="3")
        assert pupil.post(f"/api/games/{view['id']}/hint/").status_code == 200


@pytest.mark.parametrize(
    ("limit", "path"),
    [
        (limits.NEW_PLAYERS_BY_ADDRESS, "players"),
        (limits.GAMES, "games"),
        (limits.GAMES_BY_ADDRESS, "games"),
        (limits.SEARCHES, "games/{id}/hint"),
        (limits.SEARCHES, "games/{id}/review"),
        (limits.CODES, "transfers"),
        (limits.CODES, "recovery-codes"),
    ],
    ids=lambda each: getattr(each, "name", each),
)
def test_past_a_rate_comes_a_refusal_that_says_when_to_return(script, rate_limits, monkeypatch, limit, path):
    view = script.start(deal="3")
    monkeypatch.setattr(limit, "most", 3)
    replies = [script.post(f"/api/{path.format(**view)}/") for _ in range(4)]
    assert replies[0].status_code < 300
    assert replies[-1].status_code == 429
    assert f"Try again in {replies[-1]['Retry-After']} seconds" in replies[-1].json()["error"]["message"]


def test_a_refusal_that_carries_its_game_says_when_to_return_too(script, rate_limits, monkeypatch):
    view = script.act(script.start(deal="3"), move="4C-5C")
    monkeypatch.setattr(limits.SEARCHES, "most", 0)
    refused = script.submit(view, action(view, "rewind"))
    assert refused.json()["game"] == view
    assert refused["Retry-After"] == "60"
    assert refused.json()["error"]["retry_after"] == 60


def test_a_game_takes_only_so_many_actions(script):
    view = script.start(deal="1")
    with guard.disabled():
        Game.objects.update(version=limits.MOST_ACTIONS - 1, stamp=0)
    view = script.act(script.read(view), move="4D-3D")
    assert script.submit(view, action(view, "undo")).status_code == 413
    assert script.read(view) == view


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "forged, 192.0.2.1", "192.0.2.1"),
        (2, "forged, 192.0.2.1, 198.51.100.1", "192.0.2.1"),
        (1, "", "127.0.0.1"),
        (1, "2001:db8:0:1::5", "2001:0db8:0000:0001"),
    ],
)
def test_proxy_headers_are_trusted_only_as_far_as_configured(settings, proxies, forwarded, address):
    settings.PROXIES = proxies
    assert limits.client_address("127.0.0.1", forwarded) == address


def test_clean_up_takes_only_old_unstarted_games_and_empty_players(new_script, clock):
    regular, looker, returning = new_script(), new_script(), new_script()
    played = regular.play(regular.start(deal="1"), ["4D-3D"])
    for player in (regular, looker):
        player.start()
    regular.post("/api/transfers/")
    regular.post("/api/recovery-codes/")
    with guard.disabled():
        Player.objects.update(created_at=clock.now)
    clock.advance(days=31)
    fresh = returning.start()
    clean_up()
    assert [str(game.pk) for game in Game.objects.order_by("pk")] == [played["id"], fresh["id"]]
    assert Player.objects.count() == 2
    assert Code.objects.count() == 1
    assert looker.get("/api/games/").status_code == 401
