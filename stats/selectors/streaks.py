from collections.abc import Collection
from datetime import date, timedelta
from typing import TypedDict


class Streak(TypedDict):
    current: int
    best: int


def streak_in(results: str) -> Streak:
    """The results are in order: 1 for a success, 0 for a failure."""
    runs = results.split("0")
    return {"current": len(runs[-1]), "best": len(max(set(runs)))}


def streak_of_days(days: Collection[date], today: date) -> Streak:
    """Returns the streaks of consecutive days. A missing today does not end one, since the day is not over."""
    first, last = min(days, default=today), today if today in days else today - timedelta(days=1)
    return streak_in("".join("01"[first + timedelta(offset) in days] for offset in range((last - first).days + 1)))
