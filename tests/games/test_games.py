import pytest

from games.models import Game
from tests.players import action


def test_a_numbered_deal_shows_only_its_face_up_cards(script):
    view = script.start(deal="#0,001")
    assert view["columns"][:2] == [{"down": 0, "up": ["3D"]}, {"down": 1, "up": ["AS", "QH", "TD", "7D", "8C"]}]
    assert view["deal"] == "1"
    assert view["level"] == "classic"
    assert view["source"] == "chosen"
    assert view["version"] == 0
    assert "JD" not in str(view)


@pytest.mark.parametrize(("asked", "recorded"), [("easy", "easy"), (" HARD ", "classic"), (None, "classic")])
def test_with_a_deal_the_level_only_picks_the_rule_for_spaces(script, asked, recorded):
    assert script.start(deal=7, level=asked)["level"] == recorded


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"{", "JSON"),
        (b"[" * 5000, "JSON"),
        (b"\xff", "JSON"),
        ([], "object"),
        ({"deal": "0"}, "start at 1"),
        ({"deal": "1" * 21}, "20 digits"),
        ({"deal": 1.5}, "'deal'"),
        ({"deal": True}, "'deal'"),
        ({"level": "brutal"}, "easy, normal, hard, classic"),
        ({"variant": ["alaska"]}, "'variant'"),
        ({"levl": "easy"}, "'levl'"),
    ],
)
def test_a_bad_order_names_its_cause_and_deals_nothing(script, body, cause):
    response = script.post("/api/games/", body)
    assert response.status_code == 400
    assert response.json()["error"]["code"] == "invalid"
    assert cause in response.json()["error"]["message"]
    assert not Game.objects.exists()


def test_another_players_game_is_not_found(script, new_script):
    view, other = script.start(deal="1"), new_script()
    responses = [
        other.get(f"/api/games/{view['id']}/"),
        other.get(f"/api/games/{view['id']}/log/"),
        other.submit(view, action(view, move="4D-3D")),
        other.submit(view, b"{"),
        other.get(f"/api/games/{'9' * 30}/"),
        other.get("/api/nothing/"),
    ]
    assert {(r.status_code, r.json()["error"]["code"], "game" in r.json()) for r in responses} == {
        (404, "not_found", False)
    }
    assert other.get("/api/games/").json()["results"] == []


def test_games_are_listed_newest_first_in_pages(script):
    for number in (1, 2, 3):
        script.start(deal=number)
    page = script.get("/api/games/?page_size=2").json()
    assert page["count"] == 3
    assert [view["deal"] for view in page["results"]] == ["3", "2"]
    assert script.get("/api/games/?page=9").json()["error"]["code"] == "not_found"


def test_until_a_deal_is_won_every_game_but_the_last_played_is_a_repeat(script):
    first, twin = script.start(deal="1"), script.start(deal="1")
    assert not twin["repeat"]
    assert not script.act(first, move="4D-3D")["repeat"]
    assert script.read(twin)["repeat"]
    assert {"repeat": False, "moves": 1, "other_moves": 1}.items() <= script.act(twin, move="4D-3D").items()
    assert script.read(first)["repeat"]


@pytest.mark.parametrize("broken", ["games.api.games.view_of", "rest_framework.renderers.JSONRenderer.render"])
def test_an_unexpected_error_has_the_contracts_shape(script, client, monkeypatch, broken):
    view = script.start(deal="1")
    monkeypatch.setattr(broken, lambda *anything: 1 / 0)
    client.raise_request_exception = False
    response = client.get(f"/api/games/{view['id']}/", headers=script.headers)
    assert response.status_code == 500
    assert response.json()["error"]["code"] == "internal"
