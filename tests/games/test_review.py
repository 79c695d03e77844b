import random

from games.engine import advice
from games.engine.deals import deal
from games.engine.history import History
from games.engine.legal import legal_moves
from games.engine.solver.model_player import play_once
from games.engine.solver.state import moves_of, rule_table, state_of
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
    assert "could not decide" in found["summary"]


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
        gap = found["odds"]["better"] - found["odds"]["played"]
        assert ("You could not have known" in found["summary"]) == found["luck"]
        assert gap < 0.1 if found["luck"] else gap > 0.05 or found["trapped"]
        if found["trapped"]:
            assert found["odds"]["played"] == 0
            for seed in range(5):
                start = History(with_hidden_cards_shuffled(lost.at(found["first_lost"]).position, seed))
                assert found["trapped"] not in cards_that_move(start, seed)
        kinds.add("trap" if found["trapped"] else found["luck"])
    assert kinds == {True, False, "trap"}


def cards_that_move(history, seed):
    chance, moved = random.Random(seed), set()
    for _ in range(300):
        if moves := legal_moves(KINGS, history.position):
            moved.add(str(move := chance.choice(moves))[:2])
        history = history.play(KINGS, move) if moves else history.at(0)
    return moved
