"""Finds winnable deals on which a person would fare as a level promises."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from ..deals import deal
from ..levels import Band
from ..rules import Rules
from .model_player import count_wins
from .solve import solve
from .state import rule_table, state_of

_ROUND, _ROUNDS = 6, 8
# This is far below a hint's budget, so a hint at the start of a graded deal is always certain and quick.
_PROOF_BUDGET = 20_000


class Graded(NamedTuple):
    number: int
    win_rate: float  # the model player's


def find_deal(rules: Rules, band: Band, numbers: Iterable[int]) -> Graded:
    """The first of the numbers whose deal is in the band and proved winnable."""
    for number in numbers:
        rate = _win_rate_within(rules, band, number)
        if rate is not None and solve(rules, deal(number), _PROOF_BUDGET).verdict == "winnable":
            return Graded(number, rate)
    raise LookupError("No deal among these is in the band")


def _win_rate_within(rules: Rules, band: Band, number: int) -> float | None:
    """Returns the model player's win rate, or None as soon as it looks likely to be outside the band."""
    table, start, wins = rule_table(rules), state_of(deal(number)), 0
    for done in range(1, _ROUNDS + 1):
        wins += count_wins(table, start, _ROUND, (number + done) % 2**32)
        rate = wins / (done * _ROUND)
        leeway = sqrt(rate * (1 - rate) / (done * _ROUND)) if done < _ROUNDS else 0
        if not band.least - leeway <= rate <= band.most + leeway:
            return None
    return rate
