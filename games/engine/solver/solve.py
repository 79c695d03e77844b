"""The solver's entry point. It takes a position, and returns a verdict and a line that the engine has checked."""

from ..legal import clearing, step_for
from ..moves import Move
from ..position import Position, Step
from ..rules import Rules
from ..verdicts import Solution, Verdict
from .beam import beam
from .detours import remove_detours
from .relax import refute
from .search import LOST, WON, search
from .state import Array, moves_of, rule_table, state_of

# Each stage searches the real game and then relaxed ones (see relax.py). Its numbers are the budget of the real search,
# the total budget of the relaxed searches, and the budget of each of those.
_STAGES = ((60_000, 30_000, 1000), (600_000, 400_000, 3000), (8_000_000, 12_000_000, 30_000))


def decide(table: Array, start: Array, budget: int) -> tuple[Verdict, Array, int]:
    """The verdict, the search's line, and the states met. A larger budget first does all that a smaller one does."""
    spent = 0
    for size, effort, relaxed_size in _STAGES:
        outcome, line, visited_count = search(table, start, min(size, budget), False)
        spent += visited_count
        if outcome in (WON, LOST):
            return "winnable" if outcome == WON else "lost", line, spent
        if budget >= size:
            is_lost, visited_count = refute(table, start, effort, relaxed_size)
            spent += visited_count
            if is_lost:
                return "lost", line, spent
        if budget <= size:
            break
    return "unknown", line, spent


def solve(rules: Rules, position: Position, budget: int) -> Solution:
    """Holds no more than about `budget` positions at a time. The same input always gives the same answer."""
    start = state_of(position)
    verdict, line, visited_count = decide(rule_table(rules), start, budget)
    steps = _replayed(rules, position, moves_of(remove_detours(start, line))) if verdict == "winnable" else []
    return Solution(verdict, steps, visited_count)


def shorten(rules: Rules, position: Position, line: list[Step], width: int) -> list[Step]:
    """Looks for a shorter win by beam search, in time proportional to `width`. The result may not be optimal."""
    if not line:
        return line
    start = state_of(position)
    found = beam(rule_table(rules), start, width, len(line))
    return (
        min(line, _replayed(rules, position, moves_of(remove_detours(start, found))), key=len) if len(found) else line
    )


def _replayed(rules: Rules, position: Position, moves: list[Move]) -> list[Step]:
    """Replays the solver's moves in the engine, which raises on an illegal one, and removes any cycles."""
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
