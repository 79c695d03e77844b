"""Updates the tallies in the transaction that changes a game.

The game's old contributions are subtracted and its new ones added.
"""

from collections import Counter, defaultdict
from datetime import date
from functools import cache
from operator import add, neg, sub
from typing import Any

from django.db import connection

from games.sockets import topics
from games.store import sql
from games.store.batch import Change
from stats.models import DailySpread, DailyTotals, PlayerDay, Tally

from .contributions import OF_DAYS, OF_GAMES, Amounts, Contributions, Days, Games, Key
from .facts import facts_of

# Each row is a key followed by the amounts to add to its sums, so it can be stored without reading the tally.
Rows = list[tuple[Any, ...]]


class Sums(dict[Key, Amounts]):
    """The rows of one tally, in memory."""

    def add(self, contributions: Contributions) -> "Sums":
        for key, amounts in contributions:
            self[key] = tuple(map(add, own, amounts)) if (own := self.get(key)) else amounts
        return self

    def subtract(self, contributions: Contributions) -> Rows:
        """Subtracts the contributions in place, and returns the rows that are not zero, sorted by key."""
        for key, amounts in contributions:
            if (own := self.pop(key, None)) != amounts:
                self[key] = tuple(map(sub, own, amounts) if own else map(neg, amounts))
        return sorted([key + amounts for key, amounts in self.items() if any(amounts)])


def daily_topic(day: date) -> str:
    return f"daily.{day}"


def apply_changes(changes: list[Change], **signal: Any) -> None:
    pairs = [(facts_of(old), new and facts_of(new)) for old, new in changes]
    if not (pairs := [(old, new) for old, new in pairs if old != new]):
        return
    before, after = Games.of([old for old, _ in pairs]), Games.of([new for _, new in pairs if new])
    changed = {
        table: Sums().add(contributions(after)).subtract(contributions(before))
        for table, contributions in OF_GAMES.items()
    }
    days_before, days_after = _days_played(changed[PlayerDay])
    changed |= {
        table: Sums().add(contributions(days_after)).subtract(contributions(days_before))
        for table, contributions in OF_DAYS.items()
    }
    # Every process writes the tables and rows in the same order, which prevents deadlocks.
    for table, rows in changed.items():
        store(table, rows)
    dates = {row[0] for row in changed[DailyTotals] + changed[DailySpread]}
    topics.announce((daily_topic(day), None) for day in dates)


def store(table: type[Tally], rows: Rows) -> None:
    width = len(table.KEY)
    sql.run(_upsert_sql(table), rows)
    # A day's games and its results can leave a player in separate jobs, so either may be the last to go.
    counts = slice(width, width + (2 if table is PlayerDay else 1))
    if shrunk := [row[:width] for row in rows if min(row[counts]) < 0]:
        with connection.cursor() as cursor:
            cursor.executemany(_delete_empty_sql(table), shrunk)


def _days_played(changed: Rows) -> tuple[Days, Days]:
    """Returns the days of play of each affected player, before and after the change.

    The read cannot race, because any job that adds or removes a player's games holds that player's lock.
    """
    if not (added := [(player_id, day, count) for player_id, day, _variant, count, *_ in changed if count]):
        return [], []
    games = defaultdict[int, Counter[date]](Counter)

    def days_with(rows: Any) -> Days:
        for player_id, day, count in rows:
            games[player_id][day] += count
        return [sorted(day for day, count in each.items() if count) for each in games.values()]

    stored = PlayerDay.objects.filter(player_id__in={row[0] for row in added})
    return days_with(stored.values_list("player_id", "day", "games")), days_with(added)


@cache
def _upsert_sql(table: type[Tally]) -> str:
    """Builds an upsert that adds to the sums. The ORM's upsert can only replace a value."""
    name, quote = table._meta.db_table, connection.ops.quote_name
    key, sums = [*map(quote, table.KEY)], [*map(quote, table.SUMS)]
    additions = ", ".join(f"{column} = {name}.{column} + excluded.{column}" for column in sums)
    return f"INSERT INTO {name} ({', '.join(key + sums)}) {{}} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {additions}"


@cache
def _delete_empty_sql(table: type[Tally]) -> str:
    key = [f"{connection.ops.quote_name(column)} = %s" for column in table.KEY]
    return f"DELETE FROM {table._meta.db_table} WHERE {' AND '.join(key + [f'{name} = 0' for name in table.SUMS])}"
