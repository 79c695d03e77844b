"""Keeps the tallies up to date, in the transaction that changes a game: its old shares out, its new ones in."""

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

from .contributions import OF_DAYS, OF_GAMES, Amounts, Days, Games, Key, Shares
from .facts import facts_of

Rows = list[tuple[Any, ...]]  # each a key, then what to add to its sums. So writers need not read a tally first


class Sums(dict[Key, Amounts]):
    """Rows of one tally."""

    def add(self, shares: Shares) -> "Sums":
        for key, amounts in shares:
            self[key] = tuple(map(add, own, amounts)) if (own := self.get(key)) else amounts
        return self

    def less(self, shares: Shares) -> Rows:
        """What does not cancel out, in order. It uses the sums up."""
        for key, amounts in shares:
            if (own := self.pop(key, None)) != amounts:
                self[key] = tuple(map(sub, own, amounts) if own else map(neg, amounts))
        return sorted([key + amounts for key, amounts in self.items() if any(amounts)])


def daily_topic(day: date) -> str:
    return f"daily.{day}"


def apply_changes(changes: list[Change], **signal: Any) -> None:
    pairs = [(facts_of(old), new and facts_of(new)) for old, new in changes]
    if not (pairs := [(old, new) for old, new in pairs if old != new]):
        return
    before, after = Games.of(old for old, _ in pairs), Games.of(new for _, new in pairs if new)
    changed = {table: Sums().add(shares(after)).less(shares(before)) for table, shares in OF_GAMES.items()}
    were, are = _days_played(changed[PlayerDay])
    changed |= {table: Sums().add(shares(are)).less(shares(were)) for table, shares in OF_DAYS.items()}
    # In one order, so that two processes do not wait for each other.
    for table, rows in changed.items():
        store(table, rows)
    dates = {row[0] for row in changed[DailyTotals] + changed[DailySpread]}
    topics.announce((daily_topic(day), None) for day in dates)


def store(table: type[Tally], rows: Rows) -> None:
    width = len(table.KEY)
    sql.run(_adding(table), rows)
    if shrunk := [row[:width] for row in rows if row[width] < 0]:
        with connection.cursor() as cursor:
            cursor.executemany(_dropping(table), shrunk)


def _days_played(changed: Rows) -> tuple[Days, Days]:
    """Before and after. Whoever adds or removes a player's games holds that player's lock, so this read is safe."""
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
def _adding(table: type[Tally]) -> str:
    """SQL, because the ORM's upsert can replace a value but not add to it."""
    name, quote = table._meta.db_table, connection.ops.quote_name
    key, sums = [*map(quote, table.KEY)], [*map(quote, table.SUMS)]
    additions = ", ".join(f"{column} = {name}.{column} + excluded.{column}" for column in sums)
    return f"INSERT INTO {name} ({', '.join(key + sums)}) {{}} ON CONFLICT ({', '.join(key)}) DO UPDATE SET {additions}"


@cache
def _dropping(table: type[Tally]) -> str:
    key = [f"{connection.ops.quote_name(column)} = %s" for column in table.KEY]
    return f"DELETE FROM {table._meta.db_table} WHERE {' AND '.join(key + [f'{name} = 0' for name in table.SUMS])}"
