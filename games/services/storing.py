"""Loads and stores the games of one batch, in three statements however many there are.

The two writes are SQL because the ORM spends longer building a bulk update than the database does running it.
"""

from collections.abc import Collection, Sequence
from datetime import datetime
from itertools import chain
from typing import Any, NamedTuple

from django.db import OperationalError, connection

from games.models import Game, LogEntry

_CHANGING = (
    *("version", "position", "line", "depth", "moves", "undos", "milliseconds", "assisted", "repeat"),
    *("started_at", "acted_at", "won_at"),
)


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
        # Locked in one order, so that two processes never wait for each other. SQLite's transaction is the lock.
        self.games = {game.pk: game for game in Game.objects.filter(pk__in=game_ids).select_for_update().order_by("pk")}
        self._stored_versions: dict[int, int] = {}
        self._log: list[LogRow] = []

    def change(self, game: Game, row: LogRow) -> None:
        """Call this before changing the game."""
        self._stored_versions.setdefault(game.pk, game.version)
        self._log.append(row)

    def store(self) -> None:
        if not self._log:
            return
        with connection.cursor() as cursor:
            self._update_games(cursor)
            columns = ", ".join(LogRow._fields)
            cursor.execute(f"INSERT INTO {LogEntry._meta.db_table} ({columns}) {_values(self._log)}", _flat(self._log))
        self._stored_versions, self._log = {}, []

    def _update_games(self, cursor: Any) -> None:
        adapt = connection.ops.adapt_datetimefield_value
        rows = []
        for game_id, version in self._stored_versions.items():
            values = [getattr(self.games[game_id], name) for name in _CHANGING]
            rows.append([game_id, version, *(adapt(v) if type(v) is datetime else v for v in values)])
        # PostgreSQL takes a column of nothing but nulls for text.
        cast = "::timestamptz" if connection.vendor == "postgresql" else ""
        changes = ", ".join(
            f"{name} = new.column{index}{cast if name.endswith('_at') else ''}"
            for index, name in enumerate(_CHANGING, start=3)
        )
        cursor.execute(
            f"UPDATE {Game._meta.db_table} SET {changes} FROM ({_values(rows)}) AS new"
            " WHERE id = new.column1 AND version = new.column2",
            _flat(rows),
        )
        if cursor.rowcount != len(rows):
            raise OperationalError("A game changed between being read and being stored")


def _values(rows: Sequence[Sequence[Any]]) -> str:
    return "VALUES " + ", ".join([f"({', '.join(['%s'] * len(rows[0]))})"] * len(rows))


def _flat(rows: Sequence[Sequence[Any]]) -> list[Any]:
    return list(chain.from_iterable(rows))
