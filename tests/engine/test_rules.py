import pytest

from games.engine.deals import deal
from games.engine.history import History
from games.engine.legal import clearing, step_for
from games.engine.messages import Illegal
from games.engine.moves import parse_move
from games.engine.rules import rules_for
from games.engine.view import visible
from tests.engine.positions import ANY_CARD, KINGS, position
from tests.lines import WINNING_LINE


def test_ranks_do_not_wrap_but_a_king_goes_on_its_queen():
    legal = visible(KINGS, position("2C | KD", "3C | QD", "4C | AD", "5C", "7C", "9C", "JC"))["legal"]
    assert sorted(legal) == ["AD-F", "KD-QD", "QD-KD"]


def test_a_space_takes_a_king_or_on_easy_any_card_but_never_a_whole_column():
    table = position("KH 2C", "3S | KD 5S")
    assert [move for move in visible(KINGS, table)["legal"] if move.endswith("E")] == ["KD-E"]
    assert sorted(move for move in visible(ANY_CARD, table)["legal"] if move.endswith("E")) == ["2C-E", "5S-E", "KD-E"]


@pytest.mark.parametrize(
    ("columns", "tap"),
    [
        (("2C | 9D", "TD"), "9D-F"),
        (("2C | 9D", "8D", "TD"), "9D-TD"),
        (("2C | 9D", "8D"), "9D-E"),
        (("2C | 9D", "8D", "3C", "5C", "7C", "9C", "JC"), "9D-8D"),
    ],
)
def test_tap_order(columns, tap):
    assert visible(ANY_CARD, position(*columns))["taps"]["9D"] == tap


def test_a_move_into_a_space_takes_the_leftmost_unless_told():
    table, move = position("2C KD"), parse_move("KD-E")
    assert step_for(KINGS, table, move).destination == 1
    assert step_for(KINGS, table, move, 5).destination == 5
    with pytest.raises(Illegal, match="not empty"):
        step_for(KINGS, table, move, 0)


def test_the_table_clears_itself_in_the_move_that_allows_it():
    history = History(position("QD | KD")).play(KINGS, parse_move("KD-E"))
    assert history.position.won
    assert [str(step.move) for step in history.steps(0, 3)] == ["KD-E", "QD-F", "KD-F"]


def test_nothing_goes_home_unasked_while_a_card_is_hidden_or_buried():
    assert clearing(position("KD | QD")) == []
    assert clearing(position("QD KD", "KS")) == []


def played(moves, history=None):
    return (history or History(deal(3))).play_line(rules_for("alaska", "normal"), map(parse_move, moves))


def test_taking_a_restart_back_keeps_the_moves_that_were_undone():
    before = played(WINNING_LINE[:5]).undo(4)
    assert before.restart().recall() == before


def test_going_back_to_an_earlier_line_sets_aside_even_a_short_one_that_was_restarted():
    short = played(WINNING_LINE[1:2], played(WINNING_LINE[:5]).restart())
    assert short.restart().recall().recall() == short


def test_a_restart_part_way_along_the_line_set_aside_keeps_all_of_it():
    whole = played(WINNING_LINE[:6])
    assert whole.restart().redo(3).restart().kept == whole.line
