"""The solver's front door: a position in, a verdict and a checked line out."""

from ..history import History
from ..moves import Move
from ..position import Position, Step
from ..rules import Rules
from ..verdicts import Solution
from .search import LOST, UNDECIDED, search
from .state import rule_table, state_of
from .tidy import tidy


def solve(rules: Rules, position: Position, budget: int) -> Solution:
    """Looks at no more than about `budget` positions. The same input always gives the same answer."""
    table, start = rule_table(rules), state_of(position)
    outcome, line, met = search(table, start, budget)
    if outcome in (LOST, UNDECIDED):
        return Solution("lost" if outcome == LOST else "unknown", [], met)
    moves = [Move(*divmod(move, 64)) for move in tidy(table, start, line).tolist()]
    return Solution("winnable", _replayed(rules, position, moves), met)


def _replayed(rules: Rules, position: Position, moves: list[Move]) -> list[Step]:
    """The engine has the last word: it raises on any illegal move. A return to an earlier position is cut out."""
    history, earlier = History(position), {}
    for move in moves:
        if history.position.won:
            break
        earlier[history.position] = history
        history = history.play(rules, move)
        history = earlier.get(history.position, history)
    if not history.position.won:
        raise AssertionError("The solver's line does not win")
    return history.steps(0, history.depth)
