import re

import pytest

from games.engine.cards import BY_NAME
from games.services import hints
from games.wording import card_name
from tests.lines import LOSING_LINE, WINNING_LINE
from tests.players import action


def hint(script, view):
    response = script.post(f"/api/games/{view['id']}/hint/")
    assert response.status_code == 200, response.content
    return response.json()


def follow_hints(script, view, until=lambda view: view["status"] == "won"):
    met = [view["columns"]]
    while not until(view) and (advice := hint(script, view))["move"]:
        face_up = {card_name(BY_NAME[card]) for column in view["columns"] for card in column["up"]}
        assert set(re.findall(r"\w+ of (?:clubs|diamonds|hearts|spades)", advice["reason"])) <= face_up
        view = script.act(view, move=advice["move"])
        assert view["columns"] not in met
        met.append(view["columns"])
    return view


def all_face_up(view):
    return not any(column["down"] for column in view["columns"])


@pytest.mark.parametrize("order", [{"level": "easy"}, {}, {"level": "hard"}, {"deal": "106"}])
def test_following_hints_wins_never_loops_and_names_no_hidden_card(script, order):
    assert follow_hints(script, script.start(**order))["status"] == "won"


def test_a_hint_marks_the_game_for_good_and_keeps_its_version(script):
    view = script.start(deal="3")
    advice = hint(script, view)
    assert advice["verdict"] == "winnable"
    assert advice["move"] in view["legal"]
    assert script.read(view) == view | {"assisted": True, "hints": 1}
    assert script.act(script.act(view, move=advice["move"]), "restart")["assisted"]


def test_without_a_verdict_hints_guess_say_so_and_still_never_loop(script, monkeypatch):
    monkeypatch.setattr(hints, "SEARCH_BUDGET", 1)
    view = script.start(deal="3")
    advice = hint(script, view)
    assert advice["verdict"] == "unknown"
    assert "not sure" in advice["reason"]
    assert follow_hints(script, view, until=lambda view: view["moves"] >= 60)["moves"] > 5


def test_rewind_goes_to_the_latest_winnable_position_and_redo_still_works(script):
    lost = script.play(script.start(deal="3"), LOSING_LINE)
    assert hint(script, lost)["verdict"] == "lost"
    assert hint(script, lost)["move"] is None
    rewind = action(lost, "rewind")
    back = script.submit(lost, rewind).json()["game"]
    assert script.submit(lost, rewind).json() == {"action_id": rewind["action_id"], "game": back}
    assert hint(script, back)["verdict"] == "winnable"
    assert hint(script, script.act(back, "redo"))["verdict"] == "lost"


def test_rewind_in_a_deal_lost_from_the_start_says_so_and_moves_nothing(script):
    view = script.act(script.start(deal="1"), move="4D-3D")
    answer = script.submit(view, action(view, "rewind")).json()
    assert "could not be won from the start" in answer["error"]["message"]
    assert script.read(view) == answer["game"] == view | {"assisted": True}


def test_rewind_from_a_winnable_position_stays_put_but_counts_as_help(script):
    view = script.play(script.start(deal="3"), WINNING_LINE[:3])
    after = script.act(view, "rewind")
    assert after["columns"] == view["columns"]
    assert after["assisted"]


def test_auto_play_waits_for_the_last_face_down_card_then_wins_in_one_action(script):
    view = script.start(deal="106")
    assert "once every card is face up" in script.submit(view, action(view, "autoplay")).json()["error"]["message"]
    assert script.read(view) == view
    ready = follow_hints(script, view, until=all_face_up)
    answer = script.submit(ready, action(ready, "autoplay")).json()
    assert answer["game"]["status"] == "won"
    assert answer["game"]["version"] == ready["version"] + 1
    assert answer["game"]["moves"] == ready["moves"] + len(answer["played"])
    assert script.post(f"/api/games/{view['id']}/hint/").json()["error"]["code"] == "illegal"


def test_a_stale_rewind_is_not_worked_out(script):
    view = script.act(script.start(deal="1"), move="4D-3D")  # the solver would refuse this one, and mark it
    answer = script.submit(view, action({"version": 5}, "rewind")).json()
    assert answer["error"]["code"] == "stale"
    assert answer["game"] == view
