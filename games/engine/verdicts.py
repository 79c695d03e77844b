"""What the solver can say, apart from the solver, so that reading an answer does not load it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from .position import Position, Step
from .rules import Rules

Verdict = Literal["winnable", "lost", "unknown"]


class Solution(NamedTuple):
    verdict: Verdict
    line: list[Step]  # to the last card home, if winnable
    positions: int  # how many the search met


Solve = Callable[[Rules, Position, int], Solution]
