from collections.abc import Collection
from datetime import date, timedelta
from typing import TypedDict


class Streak(TypedDict):
    current: int
    best: int


def streak_of_days(days: Collection[date], today: date) -> Streak:
    """Returns the streaks of consecutive days. A missing today does not end one, since the day is not over."""
    first, last = min(days, default=today), today if today in days else today - timedelta(days=1)
    current = best = 0
    for offset in range((last - first).days + 1):
        current = current + 1 if first + timedelta(offset) in days else 0
        best = max(best, current)
    return {"current": current, "best": best}
