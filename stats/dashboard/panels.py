"""The figures that only staff see."""

from collections.abc import Iterator
from datetime import date, timedelta
from math import sqrt
from typing import Any, NamedTuple

from django.db.models import Count, Exists, OuterRef, Q, Sum
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from games.circles.models import Circle, Member
from games.common.days import DAILY_VARIANT
from games.engine.levels import CLASSIC, DAILY_BANDS
from games.models import LEVEL_LABELS, VARIANT_LABELS, Daily, Source
from stats.dashboard.results import ResultsTable
from stats.dashboard.tuning import Change
from stats.models import ENOUGH_GAMES, Cohort, DailyTotals, DealTotals, PlayerDay
from stats.selectors.filters import Filters
from stats.selectors.growth import accuracy_by_level, players_by_day
from stats.selectors.reports import Day, GroupedTotals, Rate, rate

_LISTED_DEALS, LISTED_DAILIES = 5, 92
_MOST_DAYS = 92  # A chart of a longer range groups its days into weeks.
_LEAST_GROWTH = 0.05  # A smaller change in the number of players is not reported as growth or decline.
# What other sites publish for people on plain shuffles, and what docs/solver.md finds winnable.
PUBLISHED = {"alaska": [("Solitaired", "5.08%"), ("Solitaire Bliss", "about 3%")], "yukon": [("Solitaired", "13.69%")]}
WINNABLE = {"alaska": 0.853, "yukon": 0.899, "russian": 0.067}


class Row(NamedTuple):
    label: str
    rate: Rate
    note: Any = None


def over_time(filters: Filters, days: list[Day], changes: list[Change]) -> tuple[int, list[Row]]:
    """Splits the date range into equal periods.

    Returns the days per period, and a row for each period with its win rate and any tuning changes made in it.
    """
    span = 1 if filters.length <= _MOST_DAYS else 7 if filters.length <= 7 * _MOST_DAYS else 56
    sums = [[0, 0] for _start in range(0, filters.length, span)]
    for day in days:
        period = sums[(date.fromisoformat(day["date"]) - filters.first).days // span]
        period[:] = period[0] + day["won"], period[1] + day["played"]
    notes: list[list[str]] = [[] for _each in sums]
    for change in reversed(changes):
        if change.affects(filters):
            notes[(change.made.since - filters.first).days // span].append(change.label)
    return span, [
        Row(_label(filters.first + timedelta(span * at), with_year=span > 1), rate(*each), "; ".join(notes[at]))
        for at, each in enumerate(sums)
    ]


def _label(day: date, with_year: bool = False) -> str:
    return date_format(day, "j M Y" if with_year else "j M")


def growth(players: int, before: int) -> str:
    """Answers "Is the site growing?" from the number of players in the range and in the range before it."""
    if not before:
        return _("Nothing to compare with yet.")
    # Two counts differ by up to about twice the square root of their sum through chance alone.
    if abs(players - before) <= max(2 * sqrt(players + before), _LEAST_GROWTH * before):
        return _("No clear change.")
    text = _("Yes, up %s.") if players > before else _("No, down %s.")
    return text % f"{abs(players / before - 1):.0%}"


def players_over_time(filters: Filters, span: int) -> list[tuple[str, float, float]]:
    """Returns each period's label, and its new and returning players a day.

    A longer period shows the mean, because a sum would count a returning player once for each day.
    """
    sums = [[0, 0] for _start in range(0, filters.length, span)]
    for day, new, returning in players_by_day(filters.first, filters.last):
        period = sums[(day - filters.first).days // span]
        period[:] = period[0] + new, period[1] + returning
    rows: list[tuple[str, float, float]] = []
    for at, (new, returning) in enumerate(sums):
        label = _label(filters.first + timedelta(span * at), with_year=span > 1)
        days = min(span, filters.length - span * at)
        rows.append((label, new, returning) if span == 1 else (label, round(new / days, 1), round(returning / days, 1)))
    return rows


def variants(filters: Filters, table: ResultsTable) -> list[Row]:
    return [
        Row(str(label), table.results(variant=name, level=filters.level, source=filters.source).all_wins)
        for name, label in VARIANT_LABELS.items()
    ]


def accuracy(filters: Filters) -> list[tuple[str, float, int]]:
    """Returns the label, mean accuracy and number of assessed games of each level that has any."""
    found = accuracy_by_level(filters.variant, filters.first, filters.last)
    return [(str(label), *found[level]) for level, label in LEVEL_LABELS.items() if found.get(level, (0, 0))[1]]


def classic(filters: Filters, groups: GroupedTotals) -> dict[str, Any] | None:
    """Compares the Classic level with other sites' published win rates, which are also for plain shuffles."""
    if filters.level not in (None, CLASSIC) or filters.source not in (None, Source.DEALT):
        return None
    shuffles = {"level": CLASSIC, "source": Source.DEALT}
    return {
        "ours": [
            Row(_("Your site, without help"), groups.rate_of_all_games(assisted=False, **shuffles)),
            Row(_("Your site, all wins"), groups.rate(**shuffles)),
        ],
        "published": PUBLISHED.get(filters.variant, []),
        "winnable": WINNABLE[filters.variant],
    }


def retention(filters: Filters) -> list[Row]:
    """Returns next-day and seventh-day retention of the players who first played in the range.

    Players who started too recently to have had that day are left out.
    """
    sums: dict[str, Sum] = {}
    for gap in (1, 7):
        due = Q(day__lte=timezone.localdate() - timedelta(gap))
        sums |= {
            f"back_{gap}": Sum(f"after_{gap}", filter=due, default=0),
            f"of_{gap}": Sum("players", filter=due, default=0),
        }
    found = Cohort.objects.filter(day__range=(filters.first, filters.last)).aggregate(**sums)
    labels = {1: _("The next day"), 7: _("A week later")}
    return [Row(label, rate(found[f"back_{gap}"], found[f"of_{gap}"])) for gap, label in labels.items()]


def dailies(filters: Filters) -> list[Row]:
    if filters.variant != DAILY_VARIANT or filters.source not in (None, Source.DAILY):
        return []
    rows = DailyTotals.objects.filter(date__range=(filters.first, filters.last))
    weekdays = [day for day, (level, _band) in enumerate(DAILY_BANDS, 1) if filters.level in (None, level)]
    return [
        Row(_label(row.date, with_year=filters.length > 365), rate(row.won_without_help, row.played))
        for row in reversed(rows.filter(date__iso_week_day__in=weekdays).order_by("-date")[:LISTED_DAILIES])
    ]


def deals(variant: str) -> Iterator[tuple[str, list[Row]]]:
    """Yields the most played, easiest and hardest deals of all time.

    Today's daily is left out, because its deal number is secret.
    """
    secret = Daily.objects.filter(date__gte=timezone.localdate()).values("deal")
    known = DealTotals.objects.filter(variant=variant, played__gte=ENOUGH_GAMES).exclude(deal__in=secret)
    orders = {"-played": _("Most played deals"), "-rate": _("Easiest deals"), "rate": _("Hardest deals")}
    for order, title in orders.items():
        listed = known.order_by(order)[:_LISTED_DEALS]
        yield title, [Row(each.deal, rate(each.won, each.played), each.easy) for each in listed]


def circles(filters: Filters) -> dict[str, int]:
    """A circle is active if at least two of its members played in the range, in any variant."""
    played = PlayerDay.objects.filter(player_id=OuterRef("player_id"), day__range=(filters.first, filters.last))
    busy = Member.objects.filter(Exists(played), player__bot=False).values("circle").annotate(players=Count("pk"))
    return {"active": busy.filter(players__gte=2).count(), "all": Circle.objects.count()}
