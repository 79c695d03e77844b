import pytest
from django.contrib.auth.models import User

from games.engine.rules import VARIANTS, rules_for
from games.engine.view import visible
from tests.engine.positions import position
from tests.games.test_help import follow_hints, hint
from tests.players import action

sisters = pytest.mark.parametrize("variant", ["yukon", "russian"])


def test_in_yukon_a_tap_takes_the_leftmost_of_two_bases():
    table = visible(rules_for("yukon", "classic"), position("TS", "9D", "TC", "TD"))
    assert [move for move in table["legal"] if move in ("9D-TS", "9D-TC", "9D-TD")] == ["9D-TS", "9D-TC"]
    assert visible(rules_for("yukon", "classic"), position("TS", "8D | 9D", "TC"))["taps"]["9D"] == "9D-TS"


@sisters
@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_following_hints_wins_at_every_level(script, variant, level):
    won = follow_hints(script, script.start(variant=variant, level=level))
    assert won["status"] == "won"
    assert won["variant"] == variant


@sisters
def test_review_and_rewind_lead_out_of_a_lost_game(script, variant):
    for _ in range(30):
        view = script.start(variant=variant, level="hard")
        while view["legal"] and view["moves"] < 40:
            view = script.act(view, move=view["legal"][0])
        if hint(script, view)["verdict"] == "lost":
            break
    found = script.post(f"/api/games/{view['id']}/review/").json()
    back = script.act(view, "rewind")
    assert found["verdict"] == "lost"
    assert found["last_winnable"] == back["depth"]
    assert hint(script, back)["verdict"] == "winnable"


@pytest.mark.parametrize(
    ("variant", "cause"), [("yukon", "the opposite colour"), ("russian", "same suit, one rank higher.")]
)
def test_a_misfit_is_explained_by_the_games_own_rule(script, variant, cause):
    view = script.start(deal="1", variant=variant)
    assert cause in script.submit(view, action(view, move="4D-3D")).json()["error"]["message"]


def test_records_and_the_dashboard_keep_the_variants_apart(script, client):
    script.win()
    assert not script.finish(script.start(deal="3", variant="yukon"))["repeat"]
    script.finish(script.start(variant="yukon"))
    for path in ("/api/stats/me/", "/api/stats/"):
        assert [script.get(f"{path}?variant={variant}").json()["won"] for variant in VARIANTS] == [1, 2, 0]
    view = script.start(variant="yukon", level="classic")
    while not view["legal"]:
        view = script.start(variant="yukon", level="classic")
    script.act(view, move=view["legal"][0])
    client.force_login(User.objects.create_user("operator", is_staff=True))
    page = client.get("/admin/dashboard/?variant=yukon").text
    assert "13.69%" in page
    assert "5.08%" not in page
