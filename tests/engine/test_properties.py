from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from games.engine.cards import DECK
from games.engine.deals import LAST_DEAL, deal
from games.engine.legal import legal_moves, step_for
from games.engine.messages import Illegal
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.view import visible
from tests.engine.positions import RULE_SETS, wander, with_hidden_cards_shuffled

any_game = given(rules=st.sampled_from(RULE_SETS), number=st.integers(1, LAST_DEAL))


@any_game
def test_there_are_always_52_cards(rules, number):
    for history in wander(rules, number, 80):
        position = history.position
        home = [13 * suit + rank for suit, count in enumerate(position.foundations) for rank in range(count)]
        assert sorted([*home, *b"".join(position.columns)]) == list(DECK)
        assert Position.unpack(position.pack()) == position


@any_game
def test_undo_reverses_any_move_and_redo_repeats_it(rules, number):
    for before, after in pairwise(wander(rules, number, 80)):
        steps = after.depth - before.depth
        assert after.undo(steps).position == before.position
        assert after.undo(steps).redo(steps) == after
        assert after.restart().position == deal(number)


def refusals(rules, position):
    found = {}
    for move in (Move(card, target) for card in DECK for target in range(54)):
        try:
            step_for(rules, position, move)
        except Illegal as error:
            found[move] = error.message
    return found


@any_game
def test_hidden_cards_never_affect_what_is_shown_or_refused(rules, number):
    *_, history = wander(rules, number, number % 30)
    position, other = history.position, with_hidden_cards_shuffled(history.position, number)
    assert visible(rules, position) == visible(rules, other)
    refused = refusals(rules, position)
    assert refused == refusals(rules, other)
    assert refused.keys().isdisjoint(legal_moves(rules, position))
    assert len(refused) + len(legal_moves(rules, position)) == 52 * 54
