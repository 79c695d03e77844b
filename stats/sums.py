"""Changes to the tallies, gathered and then stored. Each is an addition, so writers need not read or take turns."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

from django.db import connection

from games.sql import values

from .models import Tally

_ROWS_AT_ONCE = 250  # SQLite takes 32,766 parameters

Key = tuple[Any, ...]
Share = tuple[type[Tally], Key, Mapping[str, int]]


class Sums:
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
        with connection.cursor() as cursor:
            # In one order, so that two processes do not wait for each other.
            for table in sorted(changed, key=lambda each: each.__name__):
                rows, width = sorted(changed[table]), len(table.KEY)
                for start in range(0, len(rows), _ROWS_AT_ONCE):
                    added, parameters = values(rows[start : start + _ROWS_AT_ONCE])
                    cursor.execute(_adding(table).format(added), parameters)
                if shrunk := [row[:width] for row in rows if row[width] < 0]:
                    cursor.executemany(_dropping(table), shrunk)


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
