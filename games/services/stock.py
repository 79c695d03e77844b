"""Graded deals made ahead of time, so that New Game never waits for the solver. Each is dealt once."""

import logging
import threading

from django.db import connection

from games.engine.levels import BANDS
from games.engine.rules import rules_for
from games.models import StockedDeal
from games.services.solver_pool import graded_deal, load
from games.store.writer import writer

DEALT_DIGITS = 10
SHELF_SIZE = 300  # for each variant and level
_BATCH = 5

logger = logging.getLogger(__name__)
_taken = threading.Event()


def take(variant: str, level: str) -> int | None:
    """Part of the job that deals it. It skips a deal that another process is taking, so it waits for no lock."""
    _taken.set()
    shelf = StockedDeal.objects.filter(variant=variant, level=level)
    stocked = shelf.select_for_update(skip_locked=True).order_by("deal").first()
    if stocked is None:
        return None
    stocked.delete()
    return stocked.deal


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


def keep_stocked() -> None:
    """Runs for ever, on a thread of its own."""
    load()
    while True:
        _taken.clear()
        try:
            while top_up():
                pass
        except Exception as error:
            logger.error("Could not add to the stock of deals: %s", error)
        finally:
            connection.close()
        _taken.wait()
