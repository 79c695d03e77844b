"""Stores the games of one batch, in two statements however many there are.

They are SQL because the ORM spends longer building a bulk update than the database does running it.
"""

from collections.abc import Collection, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import OperationalError, connection

from games.changes import Facts, facts_of, report
from games.models import Game, LogEntry

from .loading import load_games

_CHANGING = ("version", "position", "line", "depth", "moves", "undos", "milliseconds", "assisted", "turned")
_SET_ONCE = ("repeat", "ranked", "day", "started_at", "won_at")  # by a first or a winning move
_read_changing = attrgetter(*_CHANGING)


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
        self.games = load_games(game_ids)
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
        rows, adapt = [], cache(connection.ops.adapt_datetimefield_value)
        for game_id, (version, before) in self._stored.items():
            game = self.games[game_id]
            rows.append((game_id, version, adapt(game.acted_at), *_read_changing(game)))
            if (game.day, game.won_at) != (before.day, before.won_at):
                game.save(update_fields=_SET_ONCE)
        changes = ", ".join(f"{name} = new.column{at}" for at, name in enumerate(("acted_at", *_CHANGING), 3))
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
