"""Games played and won in several variants, read in one query and then summed in different ways."""

from collections.abc import Iterable
from datetime import date
from typing import Any, NamedTuple

from django.db.models import Q, Sum

from stats.models import DayTotals
from stats.selectors.reports import Rate, rate, summed

# Results.of reads these aggregates of DayTotals, in this order.
RESULT_SUMS = {
    **summed(["played", "won", "moves", "milliseconds"]),
    "sum_unassisted": Sum("won", filter=Q(assisted=False), default=0),
}


class Results(NamedTuple):
    all_wins: Rate
    without_help: Rate  # This is out of all games played, so that a loss with help still counts.
    moves: int  # This sum and the next cover only the wins.
    seconds: int

    @classmethod
    def of(cls, rows: list[dict[str, Any]]) -> "Results":
        """Adds up rows that were annotated with RESULT_SUMS."""
        played, won, moves, milliseconds, unassisted = (sum(row[name] for row in rows) for name in RESULT_SUMS)
        return cls(rate(won, played), rate(unassisted, played), moves, milliseconds // 1000)


class ResultsTable(NamedTuple):
    rows: list[dict[str, Any]]  # There is one row for each variant, level and source.

    @classmethod
    def read(cls, first: date, last: date, variants: Iterable[str], **lookups: str) -> "ResultsTable":
        # Naming the variants lets the database use the primary key, which starts with the variant.
        days = DayTotals.objects.filter(variant__in=variants, day__range=(first, last), **lookups)
        return cls([*days.values("variant", "level", "source").annotate(**RESULT_SUMS)])

    def results(self, **matching: str | None) -> Results:
        """Adds up the matching rows. A value of None matches every row."""
        wanted = {name: value for name, value in matching.items() if value}
        return Results.of([row for row in self.rows if wanted.items() <= row.items()])
