from collections.abc import Collection, Iterable
from datetime import date, timedelta
from typing import TypedDict


class Streak(TypedDict):
    current: int
    best: int


def streak_of(results: Iterable[bool]) -> Streak:
    current = best = 0
    for success in results:
        current = current + 1 if success else 0
        if current > best:
            best = current
    return {"current": current, "best": best}


def streak_of_days(days: Collection[date], today: date) -> Streak:
    """Today breaks nothing while it lasts."""
    first, last = min(days, default=today), today if today in days else today - timedelta(days=1)
    return streak_of(first + timedelta(days=offset) in days for offset in range((last - first).days + 1))
