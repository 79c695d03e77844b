"""The solver inside the server. A small search runs at once, and a large one waits in the solver's queue."""

import gc
import logging
import os
import subprocess
import sys
import threading
from functools import lru_cache, reduce
from itertools import count

from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.common.metrics import VERDICTS
from games.common.queues import SOLVER, release_connection
from games.engine.advice import TurningPoint, turning_point
from games.engine.deals import deal, random_number
from games.engine.history import History
from games.engine.knowledge import Knowledge
from games.engine.levels import FAIR_SEEDS, Band
from games.engine.moves import Move
from games.engine.position import Position, Step
from games.engine.puzzles import Puzzle
from games.engine.rules import Rules
from games.engine.verdicts import Analysis, Assessment, MoveComparison, Solution

SEARCH_BUDGET = 600_000  # positions: about 60 MB
_SMALL_BUDGET = 20_000  # Graded deals are proved within this, so their first hint is never queued.
_SHORT_LINE = 500
_HINT_WIDTH = 150

logger = logging.getLogger(__name__)
_loading, _loaded = threading.Lock(), threading.Event()


def load() -> None:
    """Returns once the solver can run. On a new site that means compiling it, which takes many seconds."""
    with _loading:
        if _loaded.is_set():
            return
        try:
            _compile_and_import()
        except OSError as error:
            logger.error("Could not compile the solver: %s", error)
            raise RequestError(
                "unavailable", _("Hints and reviews are not available right now. Please try again later.")
            ) from None
        gc.freeze()  # Numba's many objects never go away, and a full collection that visited them would delay moves
        _loaded.set()


def _compile_and_import() -> None:
    from games.engine import solver

    if not (solver.CACHE / "ready").exists():
        # Compiling holds the GIL, so another process does it and this one reads the result from Numba's cache.
        # The cache is keyed by file path, so that process must import the solver by exactly the same path.
        command = [sys.executable, "-P", "-m", "games.engine.solver.precompile"]
        subprocess.run(command, env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}, check=False)
    from games.engine.solver.precompile import precompile

    precompile()


def _wait_until_loaded() -> None:
    release_connection()
    if not _loaded.is_set():
        SOLVER.run(load)


def solve(rules: Rules, position: Position, budget: int) -> Solution:
    """A larger budget begins with the same search as a smaller one, so trying the small one first changes no answer."""
    _wait_until_loaded()
    from games.engine.solver.solve import solve as search

    solution = search(rules, position, min(budget, _SMALL_BUDGET))
    if solution.verdict == "unknown" and budget > _SMALL_BUDGET:
        solution = SOLVER.run(search, rules, position, budget)
    VERDICTS.labels(solution.verdict).inc()
    return solution


def shortened(rules: Rules, position: Position, line: list[Step]) -> list[Step]:
    """Shortens a line that `solve` has just found. It takes some milliseconds."""
    from games.engine.solver.solve import shorten

    return shorten(rules, position, line, _HINT_WIDTH)


def analysis(rules: Rules, puzzle: Puzzle) -> Analysis:
    _wait_until_loaded()
    from games.engine.solver.analysis import analyse

    result = SOLVER.run(analyse, rules, puzzle, solve, SEARCH_BUDGET)
    return result if puzzle.unseen else result._replace(line=shortened(rules, puzzle.position, result.line))


def blame(rules: Rules, position: Position, known: frozenset[int], played: Step, better: Step) -> MoveComparison:
    _wait_until_loaded()
    from games.engine.solver.mistakes import compare_moves

    return SOLVER.run(compare_moves, rules, position, known, played, better)


def assessment(rules: Rules, start: Position, steps: list[Step], knowledge: Knowledge) -> Assessment:
    _wait_until_loaded()
    from games.engine.solver.assessment import assess

    return SOLVER.run(assess, rules, start, steps, knowledge)


def chance_of_attempt(
    rules: Rules, position: Position, known: frozenset[int], moves: list[Move], game_length: int
) -> tuple[float | None, bool]:
    _wait_until_loaded()
    from games.engine.solver.assessment import judge_for

    return SOLVER.run(judge_for(rules, game_length).attempt, position, known, moves)


def findable_win(rules: Rules, position: Position, known: frozenset[int]) -> tuple[list[Step], float]:
    """Its searches are all small, so it does not wait in the queue."""
    _wait_until_loaded()
    from games.engine.solver import findable

    found = findable.findable_win(rules, position, known)
    if found.line:
        VERDICTS.labels("winnable").inc()
    return found


@lru_cache(maxsize=256)  # everyone who wins a daily asks for the same one
def shortest_win(rules: Rules, number: int) -> list[Step]:
    _wait_until_loaded()
    from games.engine.solver.batch import solve_shortest

    return SOLVER.run(solve_shortest, rules, deal(number), SEARCH_BUDGET).line


def expert_win(rules: Rules, number: int) -> list[Step]:
    """The expert's win under the first seed that gives one, or no steps. It wins a fair deal under the first."""
    _wait_until_loaded()
    from games.engine.solver.expert import Expert

    start = deal(number)
    for seed in range(FAIR_SEEDS):
        line = SOLVER.run(Expert(rules, seed=seed).play, start)
        if reduce(Position.after, line, start).won:
            return line
    return []


def bisect(rules: Rules, history: History) -> TurningPoint:
    if history.depth > _SHORT_LINE:
        return SOLVER.run(turning_point, rules, history, solve)
    return turning_point(rules, history, solve)


def graded_deal(rules: Rules, band: Band, digits: int) -> tuple[int, float]:
    """A random fair deal in the band, and the model player's win rate on it."""
    _wait_until_loaded()
    from games.engine.solver.grading import find_deal

    return SOLVER.run(find_deal, rules, band, (random_number(digits) for _attempt in count()))
