"""The daily challenge's page."""

import calendar
from collections import Counter
from datetime import date as Date
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from games.common.days import FIRST_DAILY, closes_at, parse_daily
from games.models import LEVEL_LABELS
from games.pages import page
from stats.selectors.leaderboards import dailies_of, own_leaderboard


@page
def daily(request: HttpRequest, player_id: int | None, date: str | None = None) -> HttpResponse:
    day = parse_daily(date)
    board = own_leaderboard(day, player_id)
    me = board["me"]
    context = {
        "day": day,
        "board": board,
        "me": me,
        "result": me and me["result"],
        "level": LEVEL_LABELS[board["level"]],
        "seconds_left": int(closes_at(day).timestamp() - timezone.now().timestamp()),
        "month": _month(day, player_id),
    }
    return render(request, "daily.html", context)


def _month(shown: Date, player_id: int | None) -> dict[str, Any]:
    today, first = timezone.localdate(), shown.replace(day=1)
    # Wins sort last, so that a win overrides any other game of that daily in the dictionary below.
    results = {each.daily: "won" if each.won else "played" for each in dailies_of(player_id)} if player_id else {}
    earlier, later = first - timedelta(days=1), (first + timedelta(days=31)).replace(day=1)
    weeks = calendar.Calendar().monthdatescalendar(shown.year, shown.month)
    wins = Counter(day.replace(day=1) for day, result in results.items() if result == "won")
    return {
        "won": wins[first],
        "days": _days_in(first),
        "other_badges": sorted(month for month, won in wins.items() if won == _days_in(month) and month != first),
        "weeks": [[(day, day.month == shown.month, day <= today, results.get(day)) for day in week] for week in weeks],
        "earlier": earlier if earlier >= FIRST_DAILY else None,
        "later": later if later <= today else None,
    }


def _days_in(month: Date) -> int:
    return calendar.monthrange(month.year, month.month)[1]
