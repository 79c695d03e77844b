"""The solver's front door: a position in, a verdict and a checked line out."""

from ..legal import clearing, step_for
from ..moves import Move
from ..position import Position, Step
from ..rules import Rules
from ..verdicts import Solution, Verdict
from .beam import beam
from .relax import refute
from .search import LOST, WON, search
from .state import Array, moves_of, rule_table, state_of
from .tidy import tidy

# Searches of the real game, each followed by as much work on relaxed ones: in all, and in each of their searches.
_STAGES = ((60_000, 30_000, 1000), (600_000, 400_000, 3000), (8_000_000, 12_000_000, 30_000))


def decide(table: Array, start: Array, budget: int) -> tuple[Verdict, Array, int]:
    """The verdict, the search's line, and the states met. A larger budget first does all that a smaller one does."""
    spent = 0
    for size, effort, relaxed_size in _STAGES:
        outcome, line, met = search(table, start, min(size, budget), False)
        spent += met
        if outcome in (WON, LOST):
            return "winnable" if outcome == WON else "lost", line, spent
        if budget >= size:
            is_lost, met = refute(table, start, effort, relaxed_size)
            spent += met
            if is_lost:
                return "lost", line, spent
        if budget <= size:
            break
    return "unknown", line, spent


def solve(rules: Rules, position: Position, budget: int) -> Solution:
    """Holds no more than about `budget` positions at a time. The same input always gives the same answer."""
    start = state_of(position)
    verdict, line, met = decide(rule_table(rules), start, budget)
    steps = _replayed(rules, position, moves_of(tidy(start, line))) if verdict == "winnable" else []
    return Solution(verdict, steps, met)


def shorten(rules: Rules, position: Position, line: list[Step], width: int) -> list[Step]:
    """The shortest win found, which need not be the shortest there is. The time goes with the width."""
    if not line:
        return line
    start = state_of(position)
    found = beam(rule_table(rules), start, width, len(line))
    return min(line, _replayed(rules, position, moves_of(tidy(start, found))), key=len) if len(found) else line


def _replayed(rules: Rules, position: Position, moves: list[Move]) -> list[Step]:
    """The engine has the last word: it raises on any illegal move. A return to an earlier position is cut out."""
    steps: list[Step] = []
    depths = {position: 0}
    for move in moves:
        steps.append(step_for(rules, position, move))
        position = position.after(steps[-1])
        if position in depths:
            del steps[depths[position] :]
            depths = {earlier: depth for earlier, depth in depths.items() if depth <= len(steps)}
        depths[position] = len(steps)
        if finish := clearing(position):
            return steps + finish
    if not position.won:
        raise AssertionError("The solver's line does not win")
    return steps
