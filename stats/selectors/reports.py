"""Figures across all players, read from the tallies in a fixed number of queries. docs/results.md defines each."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple, TypedDict

from django.db.models import Sum
from django.utils import timezone

from games.engine.confidence import wilson
from games.engine.levels import LEVELS
from games.models import Player, Source
from stats.models import MINUTES, MOVES, TURNED, DayTotals, Histogram, Unfinished, Visits
from stats.selectors.filters import Filters
from stats.tallies.facts import hour_of

_PLAIN = ("played", "won", "moves", "milliseconds")

SMALL_SAMPLE = 30  # games


class Rate(TypedDict):
    played: int
    won: int
    win_rate: float | None
    low: float  # the 95% Wilson interval
    high: float


class Totals(Rate):
    abandoned: int
    players: int
    average_seconds: int | None
    average_moves: int | None


class Day(Rate):
    date: str


class Report(Totals):
    variant: str
    simulated: bool
    levels: dict[str, Rate]
    sources: dict[str, Rate]
    # A game becomes assisted when it gets help, so neither of these rates measures how hard the deals are.
    assistance: dict[str, Rate]
    won_without_help: Rate  # This rate and the next are out of all games played.
    won_with_help: Rate
    days: list[Day]  # Days without games are left out.
    winning_minutes: dict[str, int]
    winning_moves: dict[str, int]
    cards_turned_when_abandoned: dict[str, int]


class GroupedTotals(NamedTuple):
    """The sums of DayTotals over a date range, grouped by level, source and assistance."""

    rows: list[dict[str, Any]]

    def sum(self, **matching: object) -> Counter[str]:
        total = Counter[str]()
        for row in self.rows:
            if matching.items() <= row.items():
                total.update({name: row[f"sum_{name}"] for name in DayTotals.SUMS})
        return total

    def rate(self, **matching: object) -> Rate:
        total = self.sum(**matching)
        return rate(total["won"], total["played"])

    def rate_of_all_games(self, assisted: bool, **matching: object) -> Rate:
        """Returns the wins with or without help as a rate of all games played.

        Dividing by the unassisted games alone would drop every loss in which the player asked for help.
        """
        return rate(self.sum(**matching, assisted=assisted)["won"], self.sum(**matching)["played"])


def rate(won: int, played: int) -> Rate:
    low, high = wilson(won, played)
    return {"played": played, "won": won, "win_rate": won / played if played else None, "low": low, "high": high}


def summed(names: Iterable[str]) -> dict[str, Sum]:
    return {f"sum_{name}": Sum(name) for name in names}


def _read(rows: Any, names: Iterable[str]) -> Counter[str]:
    return Counter({name.removeprefix("sum_"): total or 0 for name, total in rows.aggregate(**summed(names)).items()})


def has_simulated() -> bool:
    return Player.objects.filter(simulated=True).exists()


def grouped_totals_of(filters: Filters) -> GroupedTotals:
    rows = DayTotals.objects.filter(**filters.lookups).values("level", "source", "assisted")
    return GroupedTotals([*rows.annotate(**summed(DayTotals.SUMS))])


def _in_play(filters: Filters, names: Iterable[str]) -> Counter[str]:
    return _read(Unfinished.objects.filter(hour__gte=hour_of(timezone.now()) - 24, **filters.lookups), names)


def totals_of(filters: Filters) -> Totals:
    return _totals(filters, _read(DayTotals.objects.filter(**filters.lookups), _PLAIN), _in_play(filters, ["games"]))


def _totals(filters: Filters, sums: Counter[str], in_play: Counter[str]) -> Totals:
    visits = Visits.objects.filter(day__range=(filters.first, filters.last), previous__lt=filters.first)
    won = sums["won"]
    return {
        **rate(won, sums["played"]),
        "abandoned": sums["played"] - won - in_play["games"],
        "players": _read(visits, ["players"])["players"],
        "average_seconds": sums["milliseconds"] // won // 1000 if won else None,
        "average_moves": round(sums["moves"] / won) if won else None,
    }


def report_of(filters: Filters, groups: GroupedTotals) -> Report:
    sums, in_play = groups.sum(), _in_play(filters, Unfinished.SUMS)
    days = DayTotals.objects.filter(**filters.lookups).values_list("day").annotate(Sum("won"), Sum("played"))
    return {
        **_totals(filters, sums, in_play),
        "variant": filters.variant,
        "simulated": has_simulated(),
        "levels": {level: groups.rate(level=level) for level in LEVELS},
        "sources": {source: groups.rate(source=source) for source in Source.values},
        "assistance": {"unassisted": groups.rate(assisted=False), "assisted": groups.rate(assisted=True)},
        "won_without_help": groups.rate_of_all_games(assisted=False),
        "won_with_help": groups.rate_of_all_games(assisted=True),
        "days": [{"date": day.isoformat(), **rate(won, played)} for day, won, played in days.order_by("day")],
        "winning_minutes": _spread(MINUTES, sums),
        "winning_moves": _spread(MOVES, sums),
        "cards_turned_when_abandoned": _spread(TURNED, sums - in_play),
    }


def _spread(histogram: Histogram, sums: Counter[str]) -> dict[str, int]:
    return {label: sums[column] for label, column in zip(histogram.labels, histogram.columns, strict=True)}
