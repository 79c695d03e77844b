"""How everyone has done on one deal. A player's repeats are left out."""

from bisect import bisect_left
from itertools import accumulate
from typing import TypedDict

from games.models import Level

from .models import DealSpread, DealTotals


class DealFigures(TypedDict):
    played: int
    won: int
    best_moves: int | None
    typical_moves: int | None
    best_seconds: int | None
    typical_seconds: int | None


def deal_figures(deal: str, variant: str, level: str) -> DealFigures:
    key = {"deal": deal, "variant": variant, "easy": level == Level.EASY}
    totals = DealTotals.objects.filter(**key).first() or DealTotals(played=0, won=0)
    spread = DealSpread.objects.filter(**key).order_by("value").values_list("value", "wins")
    best_moves, typical_moves = _best_and_median(list(spread.filter(timed=False)))
    best_seconds, typical_seconds = _best_and_median(list(spread.filter(timed=True)))
    return {
        "played": totals.played,
        "won": totals.won,
        "best_moves": best_moves,
        "typical_moves": typical_moves,
        "best_seconds": best_seconds,
        "typical_seconds": typical_seconds,
    }


def _best_and_median(spread: list[tuple[int, int]]) -> tuple[int | None, int | None]:
    if not spread:
        return None, None
    running = list(accumulate(wins for _, wins in spread))
    return spread[0][0], spread[bisect_left(running, running[-1] / 2)][0]
