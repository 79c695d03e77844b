"""The solver's result types. They are outside its package so that importing them does not load Numba."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypedDict

from .position import Position, Step
from .rules import Rules

Verdict = Literal["winnable", "lost", "unknown"]


class Solution(NamedTuple):
    verdict: Verdict
    line: list[Step]  # to the last card home, if winnable
    positions: int  # how many the search met


class Odds(NamedTuple):
    """Counts of layouts of the unseen cards. Those left undecided are neither won nor lost."""

    won: int
    lost: int
    layouts: int
    of_all: bool  # True if every possible layout was tried, and not just a sample.

    @property
    def win_rate(self) -> float:
        return self.won / self.layouts


class MoveComparison(NamedTuple):
    played: float  # the odds after the move that lost
    better: float  # and after the one that would have won
    unseen: int  # The number of face-down cards.
    trapped: int | None  # a card that the move plainly trapped


class AnalysisJson(TypedDict):
    verdict: Verdict
    odds: float | None
    line: list[str]
    layouts: int


class Analysis(NamedTuple):
    verdict: Verdict
    odds: float | None  # none if every card is known, but the search could not decide
    line: list[Step]  # to the last card home or, with unseen cards, to the next that turns
    layouts: int  # The number of layouts from which the odds were estimated.

    def as_json(self) -> AnalysisJson:
        line = [str(step.move) for step in self.line]
        return {"verdict": self.verdict, "odds": self.odds, "line": line, "layouts": self.layouts}


Solve = Callable[[Rules, Position, int], Solution]
