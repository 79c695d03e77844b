"""Stores the games of one batch, in a few statements however many there are.

They are SQL because the ORM spends longer building a bulk update than the database does running it.
"""

from collections.abc import Collection, Sequence
from functools import cache
from operator import attrgetter
from typing import Any, NamedTuple

from django.db import OperationalError, connection

from games.changes import Facts, facts_of, report
from games.models import Game, LogEntry
from games.sql import values

from .loading import load_games
from .repeats import Starts

_CHANGING = ("version", "position", "line", "depth", "moves", "undos", "milliseconds", "assisted", "turned")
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
        self.starts = Starts(self.games.values())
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
            rows, parameters = values(self._log)
            cursor.execute(f"INSERT INTO {LogEntry._meta.db_table} ({', '.join(LogRow._fields)}) {rows}", parameters)
        report([(before, facts_of(self.games[before.id])) for _, before in self._stored.values()])
        self._stored, self._log = {}, []

    def _update_games(self, cursor: Any) -> None:
        started, won, changed = [], [], []
        moment, day = cache(connection.ops.adapt_datetimefield_value), connection.ops.adapt_datefield_value
        for game_id, (version, before) in self._stored.items():
            game = self.games[game_id]
            if game.day != before.day:
                started.append((game_id, version, game.repeat, day(game.day), moment(game.started_at)))
            if game.won_at != before.won_at:
                won.append((game_id, version, game.ranked, moment(game.won_at)))
            changed.append((game_id, version, moment(game.acted_at), *_read_changing(game)))
        _update(cursor, ("repeat", "day", "started_at"), started)
        _update(cursor, ("ranked", "won_at"), won)
        _update(cursor, ("acted_at", *_CHANGING), changed)  # last, as it raises the version


def _update(cursor: Any, names: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Each row is a game's id, its stored version, and the named values."""
    if not rows:
        return
    changes = ", ".join(f"{name} = new.column{at}" for at, name in enumerate(names, 3))
    new, parameters = values(rows)
    cursor.execute(
        f"UPDATE {Game._meta.db_table} SET {changes} FROM ({new}) AS new"
        " WHERE id = new.column1 AND version = new.column2",
        parameters,
    )
    if cursor.rowcount != len(rows):
        raise OperationalError("A game changed between being read and being stored")
