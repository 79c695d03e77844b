"""The columns of the dashboard's CSV export."""

from collections.abc import Iterator

from stats.models import DayTotals
from stats.selectors.filters import Filters
from stats.selectors.reports import rate


def csv_rows(filters: Filters) -> Iterator[list[object]]:
    """Yields the rows of the CSV export. They hold no text from users, so formulas need no escaping."""
    yield [*DayTotals.KEY, "played", "won", "win_rate", "low", "high", "moves_of_wins", "seconds_of_wins"]
    rows = DayTotals.objects.filter(**filters.lookups).order_by(*DayTotals.KEY)
    for *key, played, won, moves, milliseconds in rows.values_list(*DayTotals.KEY, *DayTotals.SUMS[:4]):
        found = rate(won, played)
        rates = (f"{value:.4f}" for value in (won / played, found["low"], found["high"]))
        yield [*key, played, won, *rates, moves, milliseconds // 1000]
