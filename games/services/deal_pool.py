"""A pool of graded deals for each variant and level, so that New Game need not wait for the solver."""

import threading
from functools import partial

from django.db.models import CharField, Exists, OuterRef
from django.db.models.functions import Cast

from games.engine.levels import BANDS, STEPS
from games.engine.rules import rules_for
from games.models import Game, StockedDeal, Tuning
from games.services.solver_pool import graded_deal, load
from games.store.batch import SITE_LOCK, Batch
from games.store.writer import writer

DEALT_DIGITS = 10
POOL_SIZE = 300  # for each variant and level
_BATCH = 5

refill_needed = threading.Event()


def take(player_id: int, variant: str, level: str) -> int | None:
    """Removes a deal from the pool, inside a writer job. It skips rows that another process has locked."""
    refill_needed.set()
    pool = StockedDeal.objects.filter(~_played_by(player_id), variant=variant, level=level)
    # A deal graded for an earlier difficulty is used only if there is no other, which is better than waiting.
    row = pool.select_for_update(skip_locked=True).order_by("stale", "deal").first()
    if row is None:
        return None
    row.delete()
    return row.deal


def is_empty(variant: str, level: str) -> bool:
    return not StockedDeal.objects.filter(variant=variant, level=level).exists()


def take_for_reserve(player_id: int, variant: str, level: str, count: int) -> list[int]:
    """Deals for offline play, inside a writer job. When the pool is low they stay in it, for New Game's sake."""
    refill_needed.set()
    pool = StockedDeal.objects.filter(variant=variant, level=level, stale=False)
    rows = dict(pool.exclude(_played_by(player_id)).order_by("?").values_list("pk", "deal")[:count])
    if pool.count() - count > POOL_SIZE // 3:
        # Skipping locked rows means that two processes never wait for each other here.
        unlocked = pool.filter(pk__in=rows).select_for_update(skip_locked=True).values_list("pk", flat=True)
        pool.filter(pk__in=list(unlocked)).delete()
    return list(rows.values())


def _played_by(player_id: int) -> Exists:
    """A deal that was given for offline play can still be in the pool, and must not come to the same player again."""
    return Exists(Game.objects.filter(player_id=player_id, deal=Cast(OuterRef("deal"), CharField())))


def _count_fresh(variant: str, level: str) -> int:
    return StockedDeal.objects.filter(variant=variant, level=level, stale=False).count()


def make(variant: str, level: str) -> int:
    return _grade_new_deal(variant, level, Tuning.step_of(variant, level))


def _grade_new_deal(variant: str, level: str, step: int) -> int:
    return graded_deal(rules_for(variant, level), STEPS[variant, level][step], DEALT_DIGITS)[0]


def top_up() -> bool:
    """Adds a few deals to the emptiest pool. Returns False if all are full."""
    counts = {pool: _count_fresh(*pool) for pool in BANDS}
    variant, level = min(counts, key=counts.__getitem__)
    if counts[variant, level] > POOL_SIZE - _BATCH:
        return False
    step = Tuning.step_of(variant, level)
    writer.run(
        partial(_store, variant, level, step, [_grade_new_deal(variant, level, step) for _ in range(_BATCH)]), SITE_LOCK
    )
    return True


def _store(variant: str, level: str, step: int, deals: list[int], batch: Batch) -> None:
    if Tuning.step_of(variant, level) != step:  # Staff changed the difficulty while these were being graded.
        return
    StockedDeal.objects.bulk_create(StockedDeal(variant=variant, level=level, deal=deal) for deal in deals)
    free = POOL_SIZE - _count_fresh(variant, level)
    stale = StockedDeal.objects.filter(variant=variant, level=level, stale=True).values_list("pk", flat=True)
    StockedDeal.objects.filter(pk__in=list(stale[free if free >= _BATCH else 0 :])).delete()


def fill() -> None:
    """Blocks until every pool is full."""
    refill_needed.clear()
    load()
    while top_up():
        pass
