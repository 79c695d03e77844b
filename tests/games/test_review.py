import random

import pytest

from games.engine import advice
from games.engine.deals import deal
from games.engine.history import History
from games.engine.knowledge import Knowledge
from games.engine.legal import legal_moves
from games.engine.puzzles import without_peeking
from games.engine.solver.assessment import assess
from games.engine.solver.expert import Expert
from games.engine.solver.model_player import play_once
from games.engine.solver.state import moves_of, rule_table, state_of
from games.models import SavedReview
from games.services import assessments, solver_pool
from games.store.batch import games_changed
from tests.engine.endings import line_to_ending
from tests.engine.positions import KINGS, with_hidden_cards_shuffled
from tests.lines import LOSING_LINE, WINNING_LINE, WINNING_MOVES


def review(script, view):
    return script.post(f"/api/games/{view['id']}/review/").json()


def verdict(script, moves):
    return script.post(f"/api/games/{script.play(script.start(deal='3'), moves)['id']}/hint/").json()["verdict"]


def test_a_replay_shows_each_position_as_the_player_saw_it(script):
    views = [script.start(deal="3")]
    for move in WINNING_LINE[:6]:
        views.append(script.act(views[-1], move=move))
    replay = script.get(f"/api/games/{views[0]['id']}/replay/").json()
    assert replay["moves"] == WINNING_LINE[:6]
    assert [frame["columns"] for frame in replay["frames"]] == [view["columns"] for view in views]


def test_a_review_names_the_losing_move_and_one_that_keeps_the_win(script):
    found = review(script, script.play(script.start(deal="3"), LOSING_LINE))
    before = LOSING_LINE[: found["last_winnable"]]
    assert found["mistake"] == LOSING_LINE[len(before)]
    assert found["game"]["assisted"] is True
    assert verdict(script, [*before, found["mistake"]]) == "lost"
    assert verdict(script, [*before, found["better"]]) == "winnable"


def test_a_review_leaves_a_win_unassisted(script):
    found = review(script, script.win())
    assert found["last_winnable"] == WINNING_MOVES
    assert found["mistake"] is found["luck"] is found["odds"] is None
    assert found["game"]["assisted"] is False


def test_a_review_says_when_it_could_not_decide(script, monkeypatch):
    monkeypatch.setattr(advice, "_PROBE_BUDGETS", [1])
    found = review(script, script.play(script.start(deal="3"), WINNING_LINE[:4]))
    assert found["verdict"] == "unknown"
    assert found["mistake"] is None
    assert "could not work out" in found["summary"]


def test_with_the_budget_spent_the_deal_itself_is_still_a_way_back(script, monkeypatch):
    monkeypatch.setattr(advice, "_TOTAL_BUDGET", 1)
    assert script.act(script.play(script.start(deal="3"), LOSING_LINE), "rewind")["depth"] == 0


def test_after_a_restart_the_replay_and_review_are_of_the_line_that_was_played(script):
    lost = script.play(script.start(deal="3"), LOSING_LINE)
    before, restarted = review(script, lost), script.act(lost, "restart")
    assert script.get(f"/api/games/{lost['id']}/replay/").json()["moves"] == LOSING_LINE
    assert review(script, restarted) | {"game": None} == before | {"game": None}


def test_a_review_tells_mistakes_from_bad_luck_and_names_only_cards_that_are_really_trapped(script):
    kinds = set()
    for number in (2, 4, 5, 13, 18, 30, 36, 49):  # simulated games
        line = moves_of(play_once(rule_table(KINGS), state_of(deal(number)), number))
        lost = History(deal(number)).play_line(KINGS, line)
        found = review(script, script.play(script.start(deal=str(number)), map(str, line)))
        assert ("bad luck" in found["summary"]) == found["luck"] != ("a mistake" in found["summary"])
        assert not found["luck"] or found["first_lost"] not in [each["number"] for each in found["mistakes"]]
        if found["trapped"]:
            assert found["odds"]["played"] == 0
            for seed in range(5):
                start = History(with_hidden_cards_shuffled(lost.at(found["first_lost"]).position, seed))
                assert found["trapped"] not in cards_that_move(start, seed)
        kinds.add("trap" if found["trapped"] else found["luck"])
    assert kinds == {True, False, "trap"}


CARELESS = "QH-KH 4S-5S AH-F 8C-7C AS-F QS-KS 7D-8D 8D-9D 8S-9S 3D-2D KC-QC JH-QH 4D-3D 4C-3C 2S-F".split()  # noqa: SIM905


def attempt(script, view, number, moves):
    return script.post(f"/api/games/{view['id']}/review/attempts/", {"number": number, "moves": moves}).json()


def test_a_move_that_wins_in_no_layout_is_a_mistake_with_a_reason(script):
    found = review(script, script.play(script.start(deal="1051"), CARELESS))
    assert (found["luck"], found["odds"]["played"]) == (False, 0)
    assert "It was a mistake. " in found["summary"]
    assert len(found["chances"]) == len(CARELESS) + 1
    assert found["accuracy"] < 70


def test_trying_again_accepts_the_better_plan_and_not_the_move_that_was_played(script):
    view = script.play(script.start(deal="1051"), CARELESS)
    mistakes = review(script, view)["mistakes"]
    assert [each["loss"] for each in mistakes] == sorted((each["loss"] for each in mistakes), reverse=True) != []
    for each in mistakes:
        assert attempt(script, view, each["number"], [each["move"].lower()])["result"] == "worse"
        assert attempt(script, view, each["number"], each["better"])["result"] == "found"
        if len(each["better"]) > 1:
            assert attempt(script, view, each["number"], each["better"][:1])["result"] == "unfinished"
    assert script.read(view) == view | {"assisted": True}
    assert attempt(script, view, 16, ["AS-F"])["error"]["message"] == "This game has no move 16."
    assert attempt(script, view, 1, ["KS-F"])["error"]["code"] == "illegal"
    assert attempt(script, view, 1, [])["error"]["message"] == "'moves' must be a list that is not empty."


def test_the_experts_own_game_is_accurate_and_a_win_is_reviewed_too(script):
    steps = Expert(KINGS).play(deal(3))
    won = History(deal(3)).play_line(KINGS, [step.move for step in steps])
    view = script.start(deal="3")
    for step in won.steps(0, won.depth):
        view = script.act(view, move=str(step.move)) if view["status"] == "playing" else view
    found = review(script, view)
    assert found["accuracy"] > 97
    assert (found["chances"][-1], found["game"]["assisted"]) == (1, False)
    assert found["chances"][0] + found["card_luck"] == pytest.approx(1, abs=0.15)


def test_cards_seen_before_an_undo_count_as_known(script):
    """Deal 3 is won with every card known, so a losing move is then never bad luck."""
    seen = script.play(script.start(deal="3"), line_to_ending(KINGS, 3))
    found = review(script, script.play(script.act(seen, "undo", steps=seen["depth"]), LOSING_LINE))
    assert found["chances"][: found["first_lost"] + 1] == [1] * found["first_lost"] + [0]
    assert (found["luck"], found["card_luck"], found["mistakes"][0]["loss"]) == (False, 0, 1)
    assert found["mistakes"][0]["reason"]


def test_nothing_in_an_assessment_depends_on_a_card_that_was_never_seen():
    line = moves_of(play_once(rule_table(KINGS), state_of(deal(4)), 4))
    played = History(deal(4)).play_line(KINGS, line)
    unseen = bytes(without_peeking(played.position).unseen)
    rotated = bytes.maketrans(unseen, unseen[1:] + unseen[:1])
    starts = deal(4), deal(4)._replace(columns=tuple(each.translate(rotated) for each in deal(4).columns))
    first, second = (assess(KINGS, each, played.steps(0, played.depth), Knowledge(each)) for each in starts)
    assert first["mistakes"]
    assert first == second


def test_a_review_is_kept_until_the_game_changes(script, monkeypatch):
    view = script.play(script.start(deal="3"), LOSING_LINE)
    first = review(script, view)
    with monkeypatch.context() as patch:
        patch.delattr(solver_pool, "_wait_until_loaded")  # Any use of the solver would now fail.
        assert review(script, view) == first
    assert review(script, script.act(view, "undo"))["chances"][1:] != first["chances"][1:]


def test_an_ended_game_is_assessed_in_the_background_and_that_is_not_help(script, monkeypatch):
    monkeypatch.setattr(assessments, "_DELAY", 0)
    games_changed.connect(assessments.schedule_ended)
    try:
        left = script.play(script.start(deal="1051"), CARELESS)
        script.act(script.start(deal="1"), move="4D-3D")
    finally:
        games_changed.disconnect(assessments.schedule_ended)
    assessments.assess_waiting()
    (saved,) = SavedReview.objects.all()
    assert script.read(left)["assisted"] is False
    assert saved.accuracy == review(script, left)["accuracy"]


def cards_that_move(history, seed):
    chance, moved = random.Random(seed), set()
    for _ in range(300):
        if moves := legal_moves(KINGS, history.position):
            moved.add(str(move := chance.choice(moves))[:2])
        history = history.play(KINGS, move) if moves else history.at(0)
    return moved
