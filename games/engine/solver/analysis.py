"""What the solver can say of any position, whether or not all its cards are known."""

from ..puzzles import Puzzle
from ..rules import Rules
from ..verdicts import Analysis, Solve
from .odds import best_line, odds_of

_LAYOUTS, _EFFORT = 200, 1_500_000


def analyse(rules: Rules, puzzle: Puzzle, solve: Solve, budget: int) -> Analysis:
    if not puzzle.unseen:
        verdict, line, _positions = solve(rules, puzzle.position, budget)
        return Analysis(verdict, {"winnable": 1.0, "lost": 0.0}.get(verdict), line, 1)
    line, complete = best_line(rules, puzzle)
    if complete and not line:
        return Analysis("lost", 0.0, [], 0)
    odds = odds_of(rules, puzzle, _LAYOUTS, _EFFORT)
    # Each layout may need different moves to win, so a win is certain only if there is just one layout.
    if odds.of_all and odds.lost == odds.layouts:
        return Analysis("lost", 0.0, line, odds.layouts)
    return Analysis("winnable" if odds.won == odds.layouts == 1 else "unknown", odds.win_rate, line, odds.layouts)
