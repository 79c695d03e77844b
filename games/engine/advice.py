"""Turns the solver's verdicts into help for a player."""

from typing import NamedTuple

from .history import History
from .legal import legal_moves, step_for
from .messages import Message, gettext_noop
from .moves import FOUNDATION, SPACE, Move
from .position import Position, Step
from .rules import Rules
from .verdicts import Solve

# Small budgets are tried first, because they decide most positions and each verdict halves the range left to search.
_PROBE_BUDGETS = (5_000, 60_000, 500_000)
_UNDECIDED_PER_BUDGET = 3
_TOTAL_BUDGET = 1_000_000


class TurningPoint(NamedTuple):
    """Where a game was lost, as numbers of moves played. The positions between the two are undecided."""

    last_winnable: int | None
    first_lost: int | None
    winning_line: list[Step]  # from the last winnable position


def turning_point(rules: Rules, history: History, solve: Solve) -> TurningPoint:
    """Bisects the line: all before a winnable position are winnable, and all after a lost one are lost."""
    winnable, lost, line, left = -1, history.depth + 1, [], _TOTAL_BUDGET
    probe = history  # The probe moves on from its last depth, so that a long line is not replayed for each search.
    for budget in _PROBE_BUDGETS:
        undecided: list[int] = []
        while left > 0 and len(undecided) < _UNDECIDED_PER_BUDGET:
            depths = [depth for depth in range(winnable + 1, lost) if depth not in undecided]
            if not depths:
                break
            depth = history.depth if history.depth in depths else depths[len(depths) // 2]
            probe = probe.at(depth)
            solution = solve(rules, probe.position, min(budget, left))
            left -= solution.positions
            if solution.verdict == "winnable":
                winnable, line = depth, solution.line
            elif solution.verdict == "lost":
                lost = depth
            else:
                undecided.append(depth)
    # Hard positions used up the budget. The starting position is usually easy, so it gets one more search.
    if winnable < 0 < lost:
        solution = solve(rules, probe.at(0).position, _PROBE_BUDGETS[len(_PROBE_BUDGETS) // 2])
        winnable, line = 0 if solution.verdict == "winnable" else -1, solution.line
        lost = 0 if solution.verdict == "lost" else lost
    return TurningPoint(winnable if winnable >= 0 else None, lost if lost <= history.depth else None, line)


def rest_of_line(start: Position, line: list[Step], position: Position) -> list[Move]:
    """Returns the rest of a line if the position is on it, and otherwise nothing.

    It returns moves rather than steps, because the position may have the same columns in another order.
    """
    wanted = _unordered(position)
    for index, step in enumerate(line):
        if start.foundations == position.foundations and _unordered(start) == wanted:
            return [each.move for each in line[index:]]
        start = start.after(step)
    return []


def _unordered(position: Position) -> list[tuple[bytes, int]]:
    return sorted(zip(position.columns, position.down, strict=True))


def sensible_step(rules: Rules, history: History) -> Step | None:
    """Guesses a move when the solver has no verdict. It never returns to a position on the player's line."""
    position = earlier = history.position
    visited = set()
    for step in reversed(history.steps(0, history.depth)):
        earlier = earlier.before(step)
        visited.add(earlier)
    steps = [step_for(rules, position, move) for move in legal_moves(rules, position)]
    fresh = [step for step in steps if position.after(step) not in visited]
    # Ties keep the tap order.
    return max(fresh, key=lambda step: (step.turned, position.columns[step.source][0] == step.card), default=None)


def describe(step: Step) -> Message:
    if step.target == FOUNDATION:
        return Message(gettext_noop("Move the {card} to the foundation."), step.card)
    if step.target == SPACE:
        return Message(gettext_noop("Move the {card} to an empty column."), step.card)
    return Message(gettext_noop("Move the {card} onto the {other}."), step.card, step.target)
