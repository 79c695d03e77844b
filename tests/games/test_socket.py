import pytest
from websockets.exceptions import InvalidStatus

from tests.players import action
from tests.server import ask, hear


@pytest.fixture
def player(server):
    return server.script()


@pytest.fixture
def view(player):
    return player.start(deal="1")


def test_tabs_follow_each_other_and_rest(server, player, view):
    with server.game_socket(player, view) as one, server.game_socket(player, view) as two:
        assert hear(one) == hear(two) == {"game": view}
        moved = ask(one, action(view, move="4D-3D"))["game"]
        assert hear(two) == {"game": moved}
        late = ask(two, action(view, move="9C-8C"))
        assert late["error"]["code"] == "stale"
        assert late["game"] == moved
        undone = player.act(moved, "undo")
        assert hear(one) == hear(two) == {"game": undone}


def test_bad_messages_get_errors_and_leave_the_socket_open(server, player, view):
    with server.game_socket(player, view) as socket:
        hear(socket)
        for message in ["{", "", b"\xff\x00", "[]", "null", "[" * 3000, '"\\ud800"', {"type": "move"}]:
            assert ask(socket, message)["error"]["code"] == "invalid"
        assert ask(socket, action(view, move="8C-F"))["error"]["code"] == "illegal"
        assert ask(socket, action(view, move="4D-3D"))["game"]["version"] == 1


def test_strangers_get_errors_and_no_view(server, view):
    for headers, code in [(server.script().headers, "not_found"), ({}, "unauthenticated")]:
        with server.socket(f"/ws/games/{view['id']}/", headers) as socket:
            for reply in (hear(socket), ask(socket, action(view, move="4D-3D"))):
                assert reply["error"]["code"] == code
                assert "game" not in reply


def test_a_cookie_opens_a_socket_only_from_our_own_origin(server, player, view):
    def open_from(origin):
        return server.socket(f"/ws/games/{view['id']}/", {"Cookie": f"alaska_player={player.token}"}, origin=origin)

    with open_from(server.url) as socket:
        assert hear(socket) == {"game": view}
    for origin in (None, "null", "http://127.0.0.1:1", server.url.replace("http", "https"), "http://other.example"):
        with pytest.raises(InvalidStatus, match="403"), open_from(origin):
            pass
