"""Graded deals made ahead of time, so that New Game never waits for the solver. Each is dealt once."""

import threading
from functools import partial

from games.engine.levels import BANDS, STEPS
from games.engine.rules import rules_for
from games.models import StockedDeal, Tuning
from games.services.solver_pool import graded_deal, load
from games.store.batch import SITE_LOCK, Batch
from games.store.writer import writer

DEALT_DIGITS = 10
SHELF_SIZE = 300  # for each variant and level
_BATCH = 5

taken = threading.Event()


def take(variant: str, level: str) -> int | None:
    """Part of the job that deals it. It skips a deal that another process is taking, so it waits for no lock."""
    taken.set()
    shelf = StockedDeal.objects.filter(variant=variant, level=level)
    # A stale deal is dealt only while there is no other, as that is better than a wait.
    stocked = shelf.select_for_update(skip_locked=True).order_by("stale", "deal").first()
    if stocked is None:
        return None
    stocked.delete()
    return stocked.deal


def is_out(variant: str, level: str) -> bool:
    return not StockedDeal.objects.filter(variant=variant, level=level).exists()


def can_spare(variant: str, level: str) -> bool:
    """For a reserve, which must not take the deals that New Game needs."""
    return _fresh(variant, level) > SHELF_SIZE // 3


def _fresh(variant: str, level: str) -> int:
    return StockedDeal.objects.filter(variant=variant, level=level, stale=False).count()


def make(variant: str, level: str) -> int:
    return _graded(variant, level, Tuning.step_of(variant, level))


def _graded(variant: str, level: str, step: int) -> int:
    return graded_deal(rules_for(variant, level), STEPS[variant, level][step], DEALT_DIGITS)[0]


def top_up() -> bool:
    """Adds a few deals to the emptiest shelf. Returns False if all are full."""
    counts = {shelf: _fresh(*shelf) for shelf in BANDS}
    variant, level = min(counts, key=counts.__getitem__)
    if counts[variant, level] > SHELF_SIZE - _BATCH:
        return False
    step = Tuning.step_of(variant, level)
    writer.run(
        partial(_shelve, variant, level, step, [_graded(variant, level, step) for _ in range(_BATCH)]), SITE_LOCK
    )
    return True


def _shelve(variant: str, level: str, step: int, deals: list[int], batch: Batch) -> None:
    if Tuning.step_of(variant, level) != step:  # changed while these were graded, perhaps by another process
        return
    StockedDeal.objects.bulk_create(StockedDeal(variant=variant, level=level, deal=deal) for deal in deals)
    room = SHELF_SIZE - _fresh(variant, level)
    stale = StockedDeal.objects.filter(variant=variant, level=level, stale=True).values_list("pk", flat=True)
    StockedDeal.objects.filter(pk__in=list(stale[room if room >= _BATCH else 0 :])).delete()


def fill() -> None:
    """Returns when all shelves are full."""
    taken.clear()
    load()
    while top_up():
        pass
