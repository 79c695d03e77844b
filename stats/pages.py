"""The daily challenge's page and the player's record."""

import calendar
from datetime import date as Date
from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.engine.rules import ALASKA
from games.errors import Refusal
from games.inputs.days import FIRST_DAILY, closes_at, parse_daily
from games.models import LEVEL_LABELS, VARIANT_LABELS, Game, Token
from games.pages import page
from games.players.transfers import recovery_codes
from stats.leaderboards import dailies_of, own_leaderboard
from stats.records import record_of

_HISTORY_PAGE = 15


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
    played = sorted(dailies_of(player_id), key=lambda game: game[2]) if player_id else []  # a win comes last, and stays
    results = {day: "won" if won else "played" for day, _began, won in played}
    earlier, later = first - timedelta(days=1), (first + timedelta(days=31)).replace(day=1)
    weeks = calendar.Calendar().monthdatescalendar(shown.year, shown.month)
    return {
        "weeks": [[(day, day.month == shown.month, day <= today, results.get(day)) for day in week] for week in weeks],
        "earlier": earlier if earlier >= FIRST_DAILY else None,
        "later": later if later <= today else None,
    }


def _variants_played(player_id: int | None) -> list[str]:
    """The one with the newest game comes first."""
    games = Game.objects.filter(player_id=player_id or 0, repeat=False, day__isnull=False)
    return [variant for variant, _pk in games.values_list("variant").annotate(newest=Max("pk")).order_by("-newest")]


@page
def record(request: HttpRequest, player_id: int | None) -> HttpResponse:
    played = _variants_played(player_id)
    variant = request.GET.get("variant", "").strip().lower() or next(iter(played), ALASKA)
    if variant not in VARIANT_LABELS:
        raise Refusal("not_found", _("This site has no game of that name."))
    if player_id is None:
        return render(request, "record.html", {"variant": variant, "variants": VARIANT_LABELS.items()})
    figures = record_of(player_id, variant)
    games = Game.objects.filter(player_id=player_id, variant=variant, day__isnull=False).order_by("-pk")
    levels = [(LEVEL_LABELS[level], each) for level, each in figures["levels"].items() if each["played"]]
    context = {
        "variant": variant,
        "variants": VARIANT_LABELS.items(),
        "label": VARIANT_LABELS[variant],
        "played": [(each, VARIANT_LABELS[each]) for each in played],
        # The address alone proves nothing: it outlives a deletion, and can be passed on.
        "joined": "joined" in request.GET and Token.objects.filter(player_id=player_id).count() > 1,
        "has_code": recovery_codes(player_id).exists(),
        "record": figures,
        "levels": [*levels, (_("All"), figures)] if len(levels) > 1 else levels,
        "history": Paginator(games, _HISTORY_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "record.html", context)
