"""Statements that serve many rows at once. The ORM spends longer building them than the database does running them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connection, connections, models

_ROWS_AT_ONCE = 500  # SQLite takes 32,766 parameters
_NATIVE = (models.IntegerField, models.BooleanField, models.CharField, models.BinaryField, models.ForeignKey)

Model = type[models.Model]


def execute(statement: str, rows: Sequence[Sequence[Any]]) -> Iterator[Any]:
    """Runs a statement with the rows as the VALUES at its `{}`, and yields the cursor after each part of them.

    `executemany` would wait for the database, and for the GIL, once a row.
    """
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        part, row = rows[start : start + _ROWS_AT_ONCE], f"({', '.join(['%s'] * len(rows[0]))})"
        with connection.cursor() as cursor:
            cursor.execute(statement.format(f"VALUES {', '.join([row] * len(part))}"), list(chain.from_iterable(part)))
            yield cursor


def run(statement: str, rows: Sequence[Sequence[Any]]) -> None:
    for _cursor in execute(statement, rows):
        pass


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
        # PostgreSQL takes a column of nulls for text.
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
    return cache(adapt) if isinstance(field, models.DateField) else adapt  # a batch's rows share one moment


def _field(model: Model, name: str) -> Any:
    return model._meta.get_field(name)
