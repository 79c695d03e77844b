"""What help does to a game, and who hears of it."""

import json

import pytest

from tests.players import action
from tests.server import ask, hear


@pytest.fixture
def player(server):
    return server.script()


def hear_soon(socket):
    return json.loads(socket.recv(timeout=5))


def test_hints_go_on_when_the_player_always_fills_the_rightmost_space(script):
    view, choices = script.start(deal="5"), 0
    for _ in range(200):
        response = script.post(f"/api/games/{view['id']}/hint/")
        assert response.status_code == 200
        move = response.json()["move"]
        spaces = [number for number, column in enumerate(view["columns"], 1) if not column["up"]]
        if move.endswith("-E"):
            choices += len(spaces) > 1
            view = script.act(view, move=move, column=spaces[-1])
        else:
            view = script.act(view, move=move)
        if view["status"] == "won":
            break
    assert view["status"] == "won"
    assert choices > 0


def test_a_socket_on_another_players_game_hears_nothing_of_their_moves(server, player):
    view = player.start(deal="1")
    with server.game_socket(server.script(), view) as stranger, server.game_socket(player, view) as own:
        assert hear(stranger)["error"]["code"] == "not_found"
        hear(own)
        player.act(view, move="4D-3D")
        hear(own)  # so the news has gone out
        with pytest.raises(TimeoutError):
            stranger.recv(timeout=0.3)


def test_a_hint_is_seen_in_a_second_tab(server, player):
    view = player.start(deal="3")
    with server.game_socket(player, view) as tab:
        hear(tab)
        hinted = player.post(f"/api/games/{view['id']}/hint/").json()["game"]
        assert hinted["assisted"]
        assert hear_soon(tab) == {"game": hinted}


def test_a_refused_rewind_marks_the_game_as_assisted(script):
    view = script.act(script.start(deal="1"), move="4D-3D")
    answer = script.submit(view, action(view, "rewind")).json()
    assert answer["error"]["code"] == "illegal"
    assert answer["game"]["assisted"]
    assert script.read(view)["assisted"]
    assert script.read(view)["version"] == view["version"]


def test_a_rewind_refused_on_a_socket_is_seen_in_both_tabs(server, player):
    view = player.act(player.start(deal="1"), move="4D-3D")
    with server.game_socket(player, view) as one, server.game_socket(player, view) as two:
        hear(one)
        hear(two)
        assert ask(one, action(view, "rewind"))["game"]["assisted"]
        assert hear_soon(two)["game"]["assisted"]


def test_auto_play_refused_for_face_down_cards_is_not_help(script):
    view = script.start(deal="3")
    assert script.submit(view, action(view, "autoplay")).status_code == 422
    assert not script.read(view)["assisted"]
