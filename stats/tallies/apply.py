"""Keeps the tallies up to date, in the transaction that changes a game: its old shares out, its new ones in."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import date
from functools import cache
from typing import Any

from django.db import connection

from games.live import topics
from games.store import sql
from games.store.batch import Change
from stats.models import DailySpread, DailyTotals, PlayerDay, Tally

from .shares import Key, Share, facts_of, shares_of_days, shares_of_game


class Sums:
    """Changes to the tallies. Each is an addition, so writers need not read a tally first."""

    def __init__(self) -> None:
        self.tables: dict[type[Tally], dict[Key, dict[str, int]]] = defaultdict(lambda: defaultdict(dict))

    def add(self, shares: Iterable[Share], sign: int = 1) -> None:
        for table, key, amounts in shares:
            row = self.tables[table][key]
            for name, amount in amounts.items():
                row[name] = row.get(name, 0) + sign * amount

    def __iter__(self) -> Iterator[Share]:
        """Those that do not cancel out."""
        for table, rows in self.tables.items():
            yield from ((table, key, amounts) for key, amounts in rows.items() if any(amounts.values()))

    def store(self) -> None:
        changed = defaultdict(list)
        for table, key, amounts in self:
            changed[table].append((*key, *(amounts.get(name, 0) for name in table.SUMS)))
        # In one order, so that two processes do not wait for each other.
        for table in sorted(changed, key=lambda each: each.__name__):
            rows, width = sorted(changed[table]), len(table.KEY)
            sql.run(_adding(table), rows)
            if shrunk := [row[:width] for row in rows if row[width] < 0]:
                with connection.cursor() as cursor:
                    cursor.executemany(_dropping(table), shrunk)


def daily_topic(day: date) -> str:
    return f"daily.{day}"


def apply_changes(changes: list[Change], **signal: Any) -> None:
    sums = Sums()
    for old, new in changes:
        before, after = facts_of(old), new and facts_of(new)
        if before != after:
            sums.add(shares_of_game(before), -1)
            sums.add(shares_of_game(after) if after else ())
    if shares := list(sums):
        _count_visits(sums, [(key, amounts["games"]) for table, key, amounts in shares if table is PlayerDay])
        sums.store()
        dates = {key[0] for table, key, _ in shares if table in (DailyTotals, DailySpread)}
        topics.announce((daily_topic(day), None) for day in dates)


def _count_visits(sums: Sums, changed: list[tuple[Any, int]]) -> None:
    """Whoever adds or removes a player's games holds that player's lock, so these reads are safe."""
    games: dict[int, dict[date, int]] = defaultdict(lambda: defaultdict(int))
    if not (players := {key[0] for key, amount in changed if amount}):
        return
    for player_id, day, count in PlayerDay.objects.filter(player_id__in=players).values_list(
        "player_id", "day", "games"
    ):
        games[player_id][day] += count
    before = {player_id: set(games[player_id]) for player_id in players}
    for (player_id, day, _), amount in changed:
        games[player_id][day] += amount
    for player_id in players:
        if (after := {day for day, count in games[player_id].items() if count}) != before[player_id]:
            sums.add(shares_of_days(before[player_id]), -1)
            sums.add(shares_of_days(after))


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
