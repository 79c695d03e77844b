"""The page of a player's record. Long tables are rendered in Python, which is far faster than a template loop."""

from collections.abc import Callable, Iterable, Iterator
from datetime import date
from functools import cache
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.formats import date_format
from django.utils.html import escape
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.common.errors import RequestError
from games.engine.reasons import KINDS
from games.engine.rules import ALASKA
from games.lessons import LESSONS
from games.models import LEVEL_LABELS, VARIANT_LABELS, Game, Source, Token
from games.pages import page
from games.players.transfers import recovery_codes
from games.services import assessments
from stats.models import PlayerDay
from stats.selectors.accuracy import Accuracy, recent_accuracy
from stats.selectors.leaderboards import daily_streaks
from stats.selectors.records import Day, Record, record_of
from stats.templatetags.figures import duration, number, percent

_HISTORY_PAGE, _TREND_DAYS, _TREND_GAMES = 15, 7, 10
_LESSON_FOR_MISTAKE = {
    "foundation": "keep-low-card",
    "buried": "parking",
    "space": "space",
    "blocked": "chain",
    "order": "chain",
}
_GAME_ROW = '<tr><th scope="row">{0}</th><td data-value="{1:.3f}">{2}</td><td data-value="{3:.3f}">{4}</td></tr>'
_DAY_ROW = (
    '<tr><th scope="row">{0}</th><td data-value="{1:d}">{1}</td><td data-value="{2:d}">{2}</td>'
    '<td data-value="{3:.3f}">{4}</td></tr>'
)


@page
def record(request: HttpRequest, player_id: int | None) -> HttpResponse:
    played = _variants_played(player_id) if player_id else {}
    variant = request.GET.get("variant", "").strip().lower() or next(iter(played), ALASKA)
    if variant not in VARIANT_LABELS:
        raise RequestError("not_found", _("There is no game with this name."))
    if player_id is None:
        return render(request, "record.html", {"variant": variant, "variants": VARIANT_LABELS.items()})
    figures, short_date = record_of(player_id, variant), _short_dates()
    games = Game.objects.filter(player_id=player_id, variant=variant, day__isnull=False).order_by("-pk")
    pages = Paginator(games.defer("position", "line", "kept"), _HISTORY_PAGE)
    pages.count = played.get(variant, 0)  # This saves the paginator a COUNT over all the player's games.
    history = pages.get_page(request.GET.get("page"))
    accuracy, unassessed = recent_accuracy(player_id, variant)
    assessments.schedule(unassessed)
    context = {
        "variant": variant,
        "variants": VARIANT_LABELS.items(),
        "label": VARIANT_LABELS[variant],
        "played": [(each, VARIANT_LABELS[each]) for each in played],
        # The query parameter is not enough, because the URL can be shared or reopened after the player is deleted.
        "joined": "joined" in request.GET and Token.objects.filter(player_id=player_id).count() > 1,
        "has_code": recovery_codes(player_id).exists(),
        "record": figures,
        "daily_streak": daily_streaks(player_id)["days_won"],
        "levels": _by_level(figures),
        "day_rows": _day_rows(figures["days"], short_date),
        "accuracy": _accuracy_section(accuracy, variant, short_date),
        "history": history,
        "games": [*_listed(history, short_date)],
    }
    return render(request, "record.html", context)


def _variants_played(player_id: int) -> dict[str, int]:
    """Returns the number of games in each variant, repeats included, with the most recently played variant first."""
    counts = dict(PlayerDay.objects.filter(player_id=player_id).values_list("variant").annotate(Sum("games")))
    if 0 in counts.values():  # The tally does not count a bot's games, so they are counted here.
        started = Game.objects.filter(player_id=player_id, day__isnull=False)
        counts = dict(started.values_list("variant").annotate(Count("pk")))
    if len(counts) < 2:
        return counts
    ids = Game.objects.filter(player_id=player_id, repeat=False, day__isnull=False).values_list("pk", flat=True)
    return dict(sorted(counts.items(), key=lambda each: ids.filter(variant=each[0]).last() or 0, reverse=True))


def _short_dates() -> Callable[[date], str]:
    """Returns a function that formats a date like "2 Jan". It caches the translated month names."""
    # Translators: a Django date format: M gives Jan, b gives jan, and N gives Jan. with a full stop.
    month = cache(lambda number: date_format(date(2000, number, 1), pgettext("date format", "M")))
    form = _("%(day)s %(month)s")
    return lambda day: form % {"day": day.day, "month": month(day.month)}


def _by_level(figures: Record) -> dict[str, Any]:
    """Returns the column headings and the HTML cells of each row for the table of levels."""
    levels = {str(LEVEL_LABELS[level]): each for level, each in figures["levels"].items() if each["played"]}
    levels |= {_("All"): figures} if len(levels) > 1 else {}
    columns, alone = levels.values(), [each["unassisted"] for each in levels.values()]
    return {
        "names": [*levels],
        "played": _cells(number(each["played"]) for each in columns),
        "won": _cells(number(each["won"]) for each in columns),
        "win_rate": _cells(percent(each["win_rate"]) for each in columns),
        "average_time": _cells(duration(each["average_seconds"]) for each in columns),
        "average_moves": _cells(number(each["average_moves"]) for each in columns),
        "streak": _cells(each["streak"]["current"] for each in columns),
        "best_streak": _cells(each["streak"]["best"] for each in columns),
        "unassisted": {
            "won": _cells(number(each["won"]) for each in alone),
            "best_time": _cells(duration(each["best_seconds"]) for each in alone),
            "average_time": _cells(duration(each["average_seconds"]) for each in alone),
            "best_moves": _cells(number(each["best_moves"]) for each in alone),
            "average_moves": _cells(number(each["average_moves"]) for each in alone),
        },
    }


def _cells(figures: Iterable[str | int]) -> SafeString:
    return mark_safe("".join(f"<td>{escape(figure)}</td>" for figure in figures))


def _day_rows(days: list[Day], short_date: Callable[[date], str]) -> SafeString:
    rows = []
    for index, day in enumerate(days):
        lately = days[max(index + 1 - _TREND_DAYS, 0) : index + 1]
        rate = sum([each["won"] for each in lately]) / sum([each["played"] for each in lately])
        name = escape(short_date(date.fromisoformat(day["date"])))
        rows.append(_DAY_ROW.format(name, day["won"], day["played"], rate, escape(percent(rate))))
    return mark_safe("".join(rows))


def _accuracy_section(accuracy: Accuracy, variant: str, short_date: Callable[[date], str]) -> dict[str, Any]:
    if accuracy["average"] is None:
        return {}
    shares, rows = [each["accuracy"] / 100 for each in accuracy["games"]], []
    for index, (game, share) in enumerate(zip(accuracy["games"], shares, strict=True)):
        lately = shares[max(index + 1 - _TREND_GAMES, 0) : index + 1]
        trend, day = sum(lately) / len(lately), escape(short_date(date.fromisoformat(game["date"])))
        rows.append(_GAME_ROW.format(day, share, escape(percent(share)), trend, escape(percent(trend))))
    kind = accuracy["common_mistake"]
    lesson = _LESSON_FOR_MISTAKE[kind] if kind and variant == ALASKA else None  # The lessons use Alaska's rules.
    return {
        "average": percent(accuracy["average"] / 100),
        "mistake": kind and _(KINDS[kind]),
        "lesson": lesson,
        "lesson_title": lesson and _(LESSONS[lesson].title),
        "rows": mark_safe("".join(rows)) if len(rows) > 1 else "",
    }


def _listed(games: Iterable[Game], short_date: Callable[[date], str]) -> Iterator[dict[str, Any]]:
    won, unfinished = pgettext("a game", "Won"), _("Unfinished")
    for game in games:
        moves = ngettext("%(moves)s move", "%(moves)s moves", game.moves) % {"moves": game.moves}
        details = [f"{short_date(game.day)} {game.day.year}", moves] if game.day else [moves]
        details += [duration(game.seconds)] if game.won_at else []
        if game.other_moves:
            details.append(_("%(moves)s moves including earlier attempts") % {"moves": game.result_moves})
        yield {
            "id": str(game.id),
            "title": f"{won if game.won_at else unfinished} · {_kind(game, short_date)}",
            "details": " · ".join([*details, f"#{game.deal}"] if game.source == Source.DEALT else details),
            "won": game.won_at is not None,
            "assisted": game.assisted,
            "late": game.is_late,
            "repeat": game.repeat,
        }


def _kind(game: Game, short_date: Callable[[date], str]) -> str:
    if daily := game.daily or game.result_daily:
        return _("Daily challenge, %(date)s") % {"date": f"{short_date(daily)} {daily.year}"}
    if game.source != Source.CHOSEN:
        return str(LEVEL_LABELS[game.level])
    return _("Deal %d") % int(game.deal)
