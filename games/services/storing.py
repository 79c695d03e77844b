"""Loads and stores the games of one batch, in three statements however many there are.

They are SQL because the ORM spends longer building each than the database does running it.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain
from typing import Any, NamedTuple

from django.db import OperationalError, connection

from games.changes import Facts, facts_of, report
from games.models import Game, LogEntry

_CHANGING = (
    *("version", "position", "line", "depth", "moves", "undos", "milliseconds", "assisted", "repeat"),
    *("turned", "ranked", "day", "started_at", "acted_at", "won_at"),
)
_SELECT = f"SELECT {', '.join(str(field.column) for field in Game._meta.fields)} FROM {Game._meta.db_table}"
# PostgreSQL takes a column of nothing but nulls for text.
_POSTGRESQL_CASTS = {"day": "::date", "started_at": "::timestamptz", "won_at": "::timestamptz"}


class LogRow(NamedTuple):
    game_id: int
    version: int
    checksum: int
    gap: int
    kind: int
    shift: int
    steps: bytes


class Batch:
    def __init__(self, game_ids: Collection[int]) -> None:
        self.games = {game.pk: game for game in _load(game_ids)}
        self._stored: dict[int, tuple[int, Facts]] = {}  # the version and facts of each changed game
        self._log: list[LogRow] = []

    def change(self, game: Game, row: LogRow) -> None:
        """Call this before changing the game."""
        if game.pk not in self._stored:
            self._stored[game.pk] = game.version, facts_of(game)
        self._log.append(row)

    def store(self) -> None:
        if not self._log:
            return
        with connection.cursor() as cursor:
            self._update_games(cursor)
            columns = ", ".join(LogRow._fields)
            cursor.execute(f"INSERT INTO {LogEntry._meta.db_table} ({columns}) {_values(self._log)}", _flat(self._log))
        report([(before, facts_of(self.games[before.id])) for _, before in self._stored.values()])
        self._stored, self._log = {}, []

    def _update_games(self, cursor: Any) -> None:
        adapt = connection.ops.adapt_datetimefield_value
        rows = []
        for game_id, (version, _) in self._stored.items():
            values = [getattr(self.games[game_id], name) for name in _CHANGING]
            rows.append([game_id, version, *(adapt(v) if type(v) is datetime else v for v in values)])
        casts = _POSTGRESQL_CASTS if connection.vendor == "postgresql" else {}
        changes = ", ".join(f"{name} = new.column{at}{casts.get(name, '')}" for at, name in enumerate(_CHANGING, 3))
        cursor.execute(
            f"UPDATE {Game._meta.db_table} SET {changes} FROM ({_values(rows)}) AS new"
            " WHERE id = new.column1 AND version = new.column2",
            _flat(rows),
        )
        if cursor.rowcount != len(rows):
            raise OperationalError("A game changed between being read and being stored")


def _load(game_ids: Collection[int]) -> Iterator[Game]:
    # Locked in one order, so that two processes never wait for each other. SQLite's transaction is the lock.
    lock = "ORDER BY id FOR UPDATE" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"{_SELECT} WHERE id IN ({', '.join(['%s'] * len(game_ids))}) {lock}", list(game_ids))
        for row in cursor.fetchall():
            # Both databases give UTC, but SQLite does not say so.
            yield Game(*[value.replace(tzinfo=UTC) if type(value) is datetime else value for value in row])


def _values(rows: Sequence[Sequence[Any]]) -> str:
    return "VALUES " + ", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows))


def _flat(rows: Sequence[Sequence[Any]]) -> list[Any]:
    return list(chain.from_iterable(rows))
