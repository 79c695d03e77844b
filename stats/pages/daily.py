"""The daily challenge's page."""

import calendar
from collections import Counter
from datetime import date as Date
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.days import FIRST_DAILY, closes_at, parse_daily
from games.models import LEVEL_LABELS
from games.pages import page
from games.players.concessions import may_watch
from games.selectors.representations import copy_of
from games.services import par
from stats.daily import read_daily
from stats.selectors.leaderboards import dailies_of


@page
def daily(request: HttpRequest, player_id: int | None, date: str | None = None) -> HttpResponse:
    day = parse_daily(date)
    board = read_daily(day, player_id)
    me = board["me"]
    result = me["result"] if me else None
    context = {
        "day": day,
        "board": board,
        "me": me,
        "result": result,
        "further_than": (result["further_than"] or 0) / 100 if result else None,
        "level": LEVEL_LABELS[board["level"]],
        "seconds_left": int(closes_at(day).timestamp() - timezone.now().timestamp()),
        "month": _month(day, player_id),
    }
    return render(request, "daily.html", context)


@page
def expert(request: HttpRequest, player_id: int | None, date: str) -> HttpResponse:
    """A visitor who has neither won the deal nor given it up is sent to the daily's page, which explains the cost."""
    day = parse_daily(date)
    game, way_out = par.expert_game(day), reverse("daily", args=[day])
    if player_id is None or not may_watch(player_id, game):
        return redirect(f"{way_out}#expert")
    context = {"replay": {**copy_of(game), "ticket": ""}, "opening": _("The computer’s game"), "way_out": way_out}
    return render(request, "replay.html", context)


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
