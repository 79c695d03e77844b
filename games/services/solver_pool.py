"""The solver inside the server. A small search runs where it is asked for; a large one waits for the solver's lane."""

import gc
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from functools import lru_cache, partial

from games import lanes
from games.engine.advice import TurningPoint, turning_point
from games.engine.deals import deal, random_number
from games.engine.history import History
from games.engine.levels import Band
from games.engine.position import Position, Step
from games.engine.puzzles import Puzzle
from games.engine.rules import Rules
from games.engine.verdicts import Analysis, Blame, Solution
from games.metrics import VERDICTS
from games.store.writer import before_waiting

SEARCH_BUDGET = 600_000  # positions: about 60 MB
_SMALL_BUDGET = 20_000  # as for the proof of a graded deal, so that its first hint never waits
_SHORT_LINE = 500
_HINT_WIDTH = 150

_loading, _loaded = threading.Lock(), threading.Event()


def load() -> None:
    """Returns once the solver can run."""
    with _loading:
        if _loaded.is_set():
            return
        from games.engine import solver

        if not (solver.CACHE / "ready").exists():
            # Compiling holds the GIL for many seconds, so another process does it and this one reads the result.
            # It must import the solver by the same path as we do, symbolic links and all: Numba's cache goes by that.
            command = [sys.executable, "-P", "-m", "games.engine.solver.warm"]
            subprocess.run(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}, check=False)
        from games.engine.solver.warm import warm

        warm()
        gc.freeze()  # Numba is here to stay, and a full collection that looked it over would hold up every move
        _loaded.set()


def solve(rules: Rules, position: Position, budget: int) -> Solution:
    """Without the GIL. A larger budget repeats a smaller one's search, so trying that first changes no answer."""
    before_waiting()
    if not _loaded.is_set():
        _wait_for_lane()
    from games.engine.solver.solve import solve as search

    solution = search(rules, position, min(budget, _SMALL_BUDGET))
    if solution.verdict == "unknown" and budget > _SMALL_BUDGET:
        lanes.need(lanes.SOLVER)
        solution = search(rules, position, budget)
    VERDICTS.labels(solution.verdict).inc()
    return solution


def shortened(rules: Rules, position: Position, line: list[Step]) -> list[Step]:
    """For a line that `solve` has just found. It takes some milliseconds."""
    from games.engine.solver.solve import shorten

    return shorten(rules, position, line, _HINT_WIDTH)


def analysis(rules: Rules, puzzle: Puzzle) -> Analysis:
    _wait_for_lane()
    from games.engine.solver.analysis import analyse

    found = analyse(rules, puzzle, solve, SEARCH_BUDGET, partial(lanes.need, lanes.SOLVER))
    return found if puzzle.unseen else found._replace(line=shortened(rules, puzzle.position, found.line))


def blame(rules: Rules, position: Position, played: Step, better: Step) -> Blame:
    _wait_for_lane()
    from games.engine.solver.blame import blame as weigh

    return weigh(rules, position, played, better)


@lru_cache(maxsize=256)  # everyone who wins a daily asks for the same one
def shortest_win(rules: Rules, number: int) -> list[Step]:
    _wait_for_lane()
    from games.engine.solver.batch import solve_shortest

    return solve_shortest(rules, deal(number), SEARCH_BUDGET).line


def _wait_for_lane() -> None:
    lanes.need(lanes.SOLVER)
    before_waiting()
    load()


def bisect(rules: Rules, history: History) -> TurningPoint:
    if history.depth > _SHORT_LINE:
        lanes.need(lanes.SOLVER)
    return turning_point(rules, history, solve)


def graded_deal(rules: Rules, band: Band, digits: int) -> tuple[int, float]:
    """A random winnable deal in the band, and the model player's win rate on it."""

    def candidates() -> Iterator[int]:
        while True:
            lanes.need(lanes.SOLVER)  # each time, so that it stops if the client has gone
            yield random_number(digits)

    _wait_for_lane()
    from games.engine.solver.grading import find_deal

    return find_deal(rules, band, candidates())
