"""The solver inside the server: loaded in the background, and run by only a few threads at a time."""

import gc
import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path

from games.engine.deals import random_number
from games.engine.levels import Band
from games.engine.position import Position
from games.engine.rules import Rules
from games.engine.verdicts import Solution, Solve
from games.metrics import VERDICTS

SEARCH_BUDGET = 600_000  # positions: about 60 MB, and under a second of one core
_WAIT_FOR_SLOT = 0.6  # seconds
SLOTS = min(max(os.cpu_count() or 1, 2), 8)

_slots = threading.BoundedSemaphore(SLOTS)
_loading = threading.Lock()


def load() -> None:
    """Returns once the solver can run."""
    with _loading:
        _load()


@cache
def _load() -> None:
    from games.engine import solver

    if not (solver.CACHE / "ready").exists():
        # Compiling holds the GIL for many seconds, so another process does it and this one reads the result.
        subprocess.run([sys.executable, "-m", "games.engine.solver.warm"], cwd=Path(__file__).parents[2], check=False)
    from games.engine.solver.warm import warm

    warm()
    gc.freeze()  # Numba is here to stay, and a full collection that looked it over would hold up every move


@contextmanager
def solver_slot() -> Iterator[Solve]:
    """Gives a solver that runs on the calling thread, without the GIL. If the pool stays full, it says "unknown"."""
    load()
    from games.engine.solver.solve import solve

    if not _slots.acquire(timeout=_WAIT_FOR_SLOT):
        yield partial(_counted, _give_up)
        return
    try:
        yield partial(_counted, solve)
    finally:
        _slots.release()


def _counted(solve: Solve, rules: Rules, position: Position, budget: int) -> Solution:
    solution = solve(rules, position, budget)
    VERDICTS.labels(solution.verdict).inc()
    return solution


def _give_up(rules: Rules, position: Position, budget: int) -> Solution:
    return Solution("unknown", [], budget)


def graded_deal(rules: Rules, band: Band, digits: int) -> tuple[int, float]:
    """A random winnable deal in the band, and the model player's win rate on it."""
    load()
    from games.engine.solver.grading import find_deal

    return find_deal(rules, band, iter(partial(random_number, digits), None))
