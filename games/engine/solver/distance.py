"""How far from a win a position seems. It only orders a search; no verdict rests on it."""

from typing import NamedTuple

from ..cards import KING
from ..moves import FOUNDATION, SPACE
from .bits import inlined
from .state import BASES, DOWN, Array


class Weights(NamedTuple):
    card: int  # that is not home
    misplaced: int  # more, if it lies on no space or card one higher
    face_down: int  # more again
    swap: int  # for a move between two bases of one rank, which seldom matters and doubles the states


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
