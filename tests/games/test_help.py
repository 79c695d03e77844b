import re

import pytest

from games.common.translation import card_name
from games.engine.cards import BY_NAME
from games.engine.deals import deal
from games.engine.solver import findable
from games.engine.solver.expert import Expert
from games.services import hints
from tests.engine.endings import line_to_ending
from tests.engine.positions import KINGS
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
        assert {card_name(BY_NAME[move[:2]]) for move in advice["plan"]} <= face_up
        view = script.act(view, move=advice["move"])
        assert view["columns"] not in met
        met.append(view["columns"])
    return view


def all_face_up(view):
    return not any(column["down"] for column in view["columns"])


@pytest.mark.parametrize("order", [{"level": "easy"}, {}, {"level": "hard"}, {"deal": "106"}])
def test_following_hints_wins_never_loops_and_names_no_hidden_card(script, order):
    assert follow_hints(script, script.start(**order))["status"] == "won"


def test_hints_follow_the_expert_while_it_wins_and_say_when_they_had_to_peek(script):
    view, peeks = script.start(deal="3"), []
    for step in Expert(KINGS).play(deal(3))[:25]:
        advice = hint(script, view)
        assert (advice["move"], advice["peeked"]) == (str(step.move), False)
        view = script.act(view, move=advice["move"])
    view = script.start(deal="106")  # Only holding back an Ace wins it.
    while not all_face_up(view):
        advice = hint(script, view)
        peeks.append(advice["peeked"])
        assert ("face-down cards" in advice["reason"]) == advice["peeked"]
        view = script.play(view, advice["plan"])
    assert set(peeks) == {True, False}


def test_a_hint_marks_the_game_for_good_and_keeps_its_version(script):
    view = script.start(deal="3")
    advice = hint(script, view)
    assert advice["verdict"] == "winnable"
    assert advice["move"] in view["legal"]
    assert script.read(view) == view | {"assisted": True, "hints": 1}
    assert script.act(script.act(view, move=advice["move"]), "restart")["assisted"]


def test_without_a_verdict_hints_guess_say_so_and_still_never_loop(script, monkeypatch):
    monkeypatch.setattr(hints, "SEARCH_BUDGET", 1)
    monkeypatch.setattr(findable, "_BUDGET", 1)
    view = script.start(deal="3")
    advice = hint(script, view)
    assert advice["verdict"] == "unknown"
    assert "may not lead to a win" in advice["reason"]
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
    assert "impossible to win from the start" in answer["error"]["message"]
    assert script.read(view) == answer["game"] == view | {"assisted": True}


def test_rewind_from_a_winnable_position_stays_put_but_counts_as_help(script):
    view = script.play(script.start(deal="3"), WINNING_LINE[:3])
    after = script.act(view, "rewind")
    assert after["columns"] == view["columns"]
    assert after["assisted"]


def test_auto_play_waits_for_the_last_face_down_card_then_wins_in_one_action(script):
    view = script.start(deal="106")
    assert "when all cards are face up" in script.submit(view, action(view, "autoplay")).json()["error"]["message"]
    assert script.read(view) == view
    ready = follow_hints(script, view, until=all_face_up)
    answer = script.submit(ready, action(ready, "autoplay")).json()
    assert answer["game"]["status"] == "won"
    assert answer["game"]["version"] == ready["version"] + 1
    assert answer["game"]["moves"] == ready["moves"] + len(answer["played"])
    assert script.post(f"/api/games/{view['id']}/hint/").json()["error"]["code"] == "illegal"


@pytest.mark.parametrize(("deal", "is_clear"), [(3, True), (47, False)])
def test_auto_play_is_help_only_where_the_finish_is_not_clear(script, deal, is_clear):
    ready = script.play(script.start(deal=str(deal)), line_to_ending(KINGS, deal))
    won = script.act(ready, "autoplay")
    assert (won["status"], won["assisted"]) == ("won", not is_clear)
    assert script.record()["unassisted"]["won"] == is_clear


def test_a_clear_finish_does_not_take_back_earlier_help(script):
    ready = script.play(script.start(deal="3"), line_to_ending(KINGS, 3))
    hint(script, ready)
    assert script.act(ready, "autoplay")["assisted"]


def test_a_stale_rewind_is_not_worked_out(script):
    view = script.act(script.start(deal="1"), move="4D-3D")  # the solver would refuse this one, and mark it
    answer = script.submit(view, action({"version": 5}, "rewind")).json()
    assert answer["error"]["code"] == "stale"
    assert answer["game"] == view


@pytest.mark.parametrize("order", [{"deal": "3"}, {"deal": "2", "variant": "yukon"}])
def test_a_hints_plan_does_what_its_reason_says(script, order):
    view, gains = script.start(**order), set()
    while view["status"] != "won":
        advice, before = hint(script, view), view
        view = script.play(view, advice["plan"])
        if said := re.search(r"(?:turns over a card in|, a card in) column (\d)", advice["reason"]):
            index = int(said[1]) - 1
            assert view["columns"][index]["down"] == before["columns"][index]["down"] - 1
        elif said := re.search(r"(?:empties|moves?,) column (\d)(?:\.| will be empty)", advice["reason"]):
            assert view["columns"][int(said[1]) - 1]["up"] == []
        else:
            assert sum(view["foundations"].values()) > sum(before["foundations"].values())
        if counted := re.search(r"(\d+|one) more move", advice["reason"]):
            assert len(advice["plan"]) == 1 + int(counted[1].replace("one", "1"))
        gains.add(bool(said))
    assert gains == {True, False}


@pytest.mark.parametrize(
    ("deal", "line", "verdict", "hopeless"),
    [("3", WINNING_LINE[:2], "winnable", False), ("3", LOSING_LINE, "lost", False), ("1", ["4D-3D"], "lost", True)],
)
def test_the_outlook_gives_a_verdict_and_no_move_and_is_help(script, deal, line, verdict, hopeless):
    view = script.play(script.start(deal=deal), line)
    found = script.post(f"/api/games/{view['id']}/outlook/").json()
    assert (found["verdict"], found["lost_from_the_start"]) == (verdict, hopeless)
    assert "move" not in found
    assert found["game"] == view | {"assisted": True}


def test_the_shortest_win_waits_for_ones_own_and_for_a_daily_to_close(script, clock):
    view = script.start(daily="2026-03-11")
    path = f"/api/games/{view['id']}/shortest/"
    assert script.get(path).status_code == 422
    won = script.finish(view)
    assert script.get(path).json()["line"] is None
    clock.advance(days=1)
    shortest = script.get(path).json()
    assert len(shortest["line"]) == shortest["moves"] <= won["depth"]
    assert script.read(won)["depth"] == won["depth"]
