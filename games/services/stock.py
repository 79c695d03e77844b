"""Graded deals made ahead of time, so that New Game never waits for the solver. Each is dealt once."""

import threading

from games.engine.levels import BANDS
from games.engine.rules import rules_for
from games.models import StockedDeal
from games.services.solver_pool import graded_deal, load
from games.store.writer import writer

DEALT_DIGITS = 10
SHELF_SIZE = 300  # for each variant and level
_BATCH = 5

taken = threading.Event()


def take(variant: str, level: str) -> int | None:
    """Part of the job that deals it. It skips a deal that another process is taking, so it waits for no lock."""
    taken.set()
    shelf = StockedDeal.objects.filter(variant=variant, level=level)
    stocked = shelf.select_for_update(skip_locked=True).order_by("deal").first()
    if stocked is None:
        return None
    stocked.delete()
    return stocked.deal


def can_spare(variant: str, level: str) -> bool:
    """For a reserve, which must not take the deals that New Game needs."""
    return StockedDeal.objects.filter(variant=variant, level=level).count() > SHELF_SIZE // 3


def make(variant: str, level: str) -> int:
    return graded_deal(rules_for(variant, level), BANDS[variant, level], DEALT_DIGITS)[0]


def top_up() -> bool:
    """Adds a few deals to the emptiest shelf. Returns False if all are full."""
    counts = {shelf: StockedDeal.objects.filter(variant=shelf[0], level=shelf[1]).count() for shelf in BANDS}
    variant, level = min(counts, key=counts.__getitem__)
    if counts[variant, level] > SHELF_SIZE - _BATCH:
        return False
    deals = [StockedDeal(variant=variant, level=level, deal=make(variant, level)) for _ in range(_BATCH)]
    writer.run(lambda batch: StockedDeal.objects.bulk_create(deals))
    return True


def fill() -> None:
    """Returns when all shelves are full."""
    taken.clear()
    load()
    while top_up():
        pass
