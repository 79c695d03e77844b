"""Finds fair deals, which the expert wins, and on which a person would fare as a level promises."""

from collections.abc import Iterable
from math import sqrt
from typing import NamedTuple

from ..deals import deal
from ..levels import BANDS, FAIR_SEEDS, Band
from ..position import Position
from ..puzzles import without_peeking
from ..rules import Rules, rules_for
from ..verdicts import Grade
from .expert import Expert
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
    """The first of the numbers whose deal is in the band, proved winnable and fair."""
    for number in numbers:
        rate = _win_rate_within(rules, band, number)
        if rate is not None and _is_fair(rules, deal(number)):
            return Graded(number, rate)
    raise LookupError("No deal among these is in the band")


def grade(rules: Rules, number: int) -> Grade:
    """Measures a deal as `find_deal` does, but never stops early."""
    rate, puzzle, expert = _win_rate_within(rules, Band(0, 1), number), without_peeking(deal(number)), Expert(rules)
    assert rate is not None  # That band holds every rate.
    levels = [
        level
        for (variant, level), band in BANDS.items()
        if rules_for(variant, level).name == rules.name and band.least <= rate <= band.most
    ]
    chance = expert.chance_after(puzzle, expert.best_line(puzzle))
    return Grade(round(rate, 3), levels, _is_fair(rules, deal(number)), round(chance, 3))


def _is_fair(rules: Rules, position: Position) -> bool:
    is_proved = solve(rules, position, _PROOF_BUDGET).verdict == "winnable"
    return is_proved and all(Expert(rules, seed=seed).wins(position) for seed in range(FAIR_SEEDS))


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
