"""Reads and locks games for the writer, which keeps those played lately rather than build them again."""

from collections import OrderedDict
from collections.abc import Collection
from functools import partial

from django.db import connection, transaction

from games.models import Game

_KEPT = 10_000  # about 20 MB
# Every action raises the version. Hints, reviews and merges change the rest without one.
_STAMP = "id, version, player_id, hints, CAST(assisted AS INTEGER), CAST(repeat AS INTEGER), CAST(hidden AS INTEGER)"

_recent = OrderedDict[int, Game]()  # as they were committed; only the writer's thread touches it


def _stamp(game: Game) -> tuple[int, ...]:
    return game.id, game.version, game.player_id, game.hints, game.assisted, game.repeat, game.hidden


def load_games(game_ids: Collection[int]) -> dict[int, Game]:
    """Whoever changes one must store it in this transaction."""
    # Locked in one order, so that two processes never wait for each other. SQLite's transaction is the lock.
    lock = "ORDER BY id FOR UPDATE" if connection.vendor == "postgresql" else ""
    wanted = ", ".join(["%s"] * len(game_ids))
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {_STAMP} FROM {Game._meta.db_table} WHERE id IN ({wanted}) {lock}", list(game_ids))
        stamps = cursor.fetchall()
    # Taken out until the commit, so that a rollback leaves nothing half played behind.
    games = {stamp[0]: game for stamp in stamps if (game := _recent.pop(stamp[0], None)) and _stamp(game) == stamp}
    if unknown := [stamp[0] for stamp in stamps if stamp[0] not in games]:
        games |= Game.objects.in_bulk(unknown)
    transaction.on_commit(partial(_keep, games))
    return games


def _keep(games: dict[int, Game]) -> None:
    _recent.update(games)
    while len(_recent) > _KEPT:
        _recent.popitem(last=False)
