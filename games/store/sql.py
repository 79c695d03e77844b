"""Raw SQL for bulk reads and writes. The ORM takes longer to build these than the database takes to run them."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import date
from functools import cache, lru_cache, partial
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models
from django.db.backends.sqlite3.base import decoder
from django.utils.dateparse import parse_date

_ROWS_AT_ONCE = 500  # SQLite takes 32,766 parameters
_ROWS_READ_AT_ONCE = 2000
_NATIVE = (models.IntegerField, models.BooleanField, models.CharField, models.BinaryField, models.ForeignKey)

Model = type[models.Model]

# These are Django's date conversions with a cache, because many rows have the same few dates.
sqlite3.register_converter("date", lru_cache(4096)(decoder(parse_date)))
sqlite3.register_adapter(date, lru_cache(4096)(date.isoformat))


def execute(statement: str, rows: Sequence[Sequence[Any]]) -> Iterator[Any]:
    """Runs a statement with the rows as a VALUES list in place of its `{}`, and yields the cursor after each chunk.

    `executemany` would wait for the database, and for the GIL, once per row.
    """
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part, row = rows[start : start + _ROWS_AT_ONCE], f"({', '.join(['%s'] * len(rows[0]))})"
        with connection.cursor() as cursor:
            if connection.vendor == "sqlite":
                cursor.cursor.convert_query = _with_question_marks
            cursor.execute(statement.format(f"VALUES {', '.join([row] * len(part))}"), list(chain.from_iterable(part)))
            yield cursor


def _with_question_marks(statement: str, param_names: None) -> str:
    """Converts placeholders for SQLite, much faster than Django does. The statement must have no other percent sign."""
    return statement.replace("%s", "?")


def run(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    for _cursor in execute(statement, rows):
        pass


def read(query: models.QuerySet[Any, Any]) -> Iterator[list[Any]]:
    """Yields chunks of rows without Django's converters, so select only numbers, text, dates and boolean columns."""
    compiler = query.query.get_compiler(DEFAULT_DB_ALIAS)
    return compiler.execute_sql(chunked_fetch=True, chunk_size=_ROWS_READ_AT_ONCE)


def stamps(model: Model, ids: Sequence[int]) -> list[tuple[int, int]]:
    query = f"SELECT id, stamp FROM {model._meta.db_table} WHERE id IN ({{}})"
    return [row for cursor in execute(query, [(pk,) for pk in ids]) for row in cursor.fetchall()]


def insert(model: Model, rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        names = list(rows[0])
        run(f"INSERT INTO {model._meta.db_table} ({', '.join(names)}) {{}}", _prepared(model, names, rows))


def update(model: Model, names: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> None:
    run(_update(model, *names), _prepared(model, ["id", *names], rows))


@cache
def _update(model: Model, *names: str) -> str:
    def value(name: str, column: int) -> str:
        # Without a cast, PostgreSQL gives a column of nulls the type text.
        cast = f"::{_field(model, name).cast_db_type(connection)}" if connection.vendor == "postgresql" else ""
        return f"{connection.ops.quote_name(name)} = new.column{column}{cast}"

    changes = ", ".join(value(name, column) for column, name in enumerate(names, 2))
    return f"UPDATE {model._meta.db_table} SET {changes} FROM ({{}}) AS new WHERE id = new.column1"


def _prepared(model: Model, names: Sequence[str], rows: Sequence[Mapping[str, Any]]) -> list[Sequence[Any]]:
    def column(name: str) -> list[Any]:
        values = [row[name] for row in rows]
        return values if isinstance(field := _field(model, name), _NATIVE) else [*map(_adapter(field), values)]

    return list(zip(*map(column, names), strict=True))


def _adapter(field: Any) -> Callable[[Any], Any]:
    adapt = partial(field.get_db_prep_save, connection=connections[DEFAULT_DB_ALIAS])
    # The cache helps because all rows of a batch have the same timestamp.
    return cache(adapt) if isinstance(field, models.DateField) else adapt


def _field(model: Model, name: str) -> Any:
    return model._meta.get_field(name)
