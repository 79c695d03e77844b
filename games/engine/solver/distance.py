"""The heuristic that estimates how far a position is from a win. It only orders the search, and affects no proof."""

from typing import NamedTuple

from ..cards import KING
from ..moves import FOUNDATION, SPACE
from .bits import inlined
from .state import BASES, DOWN, Array


class Weights(NamedTuple):
    card: int  # The cost of each card that is not on its foundation.
    misplaced: int  # The extra cost if it lies on neither a space nor a card one rank higher.
    face_down: int  # The extra cost if it is face down.
    # The cost of a move between two bases of the same rank, which seldom helps and doubles the number of states.
    swap: int


@inlined
def change_by(weights: Weights, table: Array, state: Array, card: int, target: int) -> int:
    """How much further from a win a move seems to take the position."""
    source = state[card]
    change = _cost(weights, card, target) - _cost(weights, card, source)
    if source >= SPACE:
        return change
    swaps = target < SPACE and source % 13 == target % 13 and table[BASES, card] >> source & 1 == 1
    return change + weights.swap * swaps - weights.face_down * (state[source] >= DOWN)


@inlined
def _cost(weights: Weights, card: int, under: int) -> int:
    if under == FOUNDATION:
        return 0
    in_place = under >= SPACE or (card % 13 != KING and under % 13 == card % 13 + 1)
    return weights.card if in_place else weights.card + weights.misplaced
