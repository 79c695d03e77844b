from games.engine import advice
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
    assert found["mistake"] is None
    assert found["game"]["assisted"] is False


def test_a_review_says_when_it_could_not_decide(script, monkeypatch):
    monkeypatch.setattr(advice, "_PROBE_BUDGETS", [1])
    found = review(script, script.play(script.start(deal="3"), WINNING_LINE[:4]))
    assert found["verdict"] == "unknown"
    assert found["mistake"] is None
    assert "could not decide" in found["summary"]
