"""What the jobs of one transaction share: their locks, and the games that they have loaded.

A job changes a game by setting its attributes. The batch finds what differs from the row, saves that, and tells the
statistics and the game's sockets. It takes the columns from the model, so a new one needs no code here.
"""

import secrets
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable
from itertools import compress
from operator import attrgetter, ne
from typing import Any

from django.db import connection
from django.dispatch import Signal
from django.utils import timezone

from games.common.errors import no_player, no_such_game
from games.engine.position import cards_home
from games.models import Game, LogEntry, Player
from games.sockets import topics

from . import guard, sql

SITE_LOCK = 0  # stands for a player where a job writes rows that are nobody's
CIRCLES_LOCK = -1  # and where it changes who is in a circle, which is rare enough for one lock

Row = dict[str, Any]  # a game's columns, by name
Change = tuple[Row, Row | None]  # before and after; a deleted game has no after
games_changed = Signal()  # sent with `changes`, last in the transaction

COLUMNS = tuple(field.attname for field in Game._meta.concrete_fields)
_INDEXED = {Game._meta.get_field(name).attname for index in Game._meta.indexes for name in index.fields}  # type: ignore[union-attr]
_CACHED = 10_000  # about 30 MB

_values_of = attrgetter(*COLUMNS)
_content_of = attrgetter(*(name for name in COLUMNS if name != "stamp"))
_cache = OrderedDict[int, tuple[Game, Row]]()  # as they were committed; only the writer's thread touches it


def _progress(row: Row | None) -> object:
    """What a player's circles see of a game. Circles listen for their members, so no move looks a circle up."""
    return row and (row["turned"], cards_home(row["position"]), row["day"], row["assisted"], row["repeat"])


class Batch:
    def __init__(self, player_ids: Collection[int]) -> None:
        """Takes the only locks that a transaction waits for before the tallies: all at once, and in order."""
        self._player_ids, self._stamp = player_ids, secrets.randbits(63)
        self.now = timezone.now()
        self._games: dict[int, Game] = {}
        self._saved: dict[int, Row] = {}
        self._changes: list[Change] = []
        self._log: list[dict[str, Any]] = []
        self._shown: dict[int, tuple[topics.Listener, object]] = {}
        if connection.vendor == "postgresql":  # SQLite's transaction is itself the lock
            with connection.cursor() as cursor:
                query = "SELECT pg_advisory_xact_lock(id) FROM unnest(%s::bigint[]) AS id"
                cursor.execute(query, [sorted(player_ids)])

    def require(self, *player_ids: int) -> None:
        """Refuses a player who has been deleted, or joined to another, since the request was let in."""
        if Player.objects.filter(pk__in=player_ids).count() < len(player_ids):
            raise no_player()

    def load(self, game_ids: Collection[int]) -> list[Game]:
        """Those that exist. Within a batch, an id always gives the same object."""
        if wanted := [game_id for game_id in game_ids if game_id not in self._games]:
            with guard.lifted():
                stamps = sql.stamps(Game, wanted)
                for pk, stamp in stamps:
                    # Out of the cache until the commit, so that a rollback leaves nothing half played behind.
                    if (cached := _cache.pop(pk, None)) and cached[0].stamp == stamp:
                        self._games[pk], self._saved[pk] = cached
                if unknown := [pk for pk, _stamp in stamps if pk not in self._games]:
                    for game in Game.objects.in_bulk(unknown).values():
                        self._follow(game)
        return [self._games[game_id] for game_id in game_ids if game_id in self._games]

    def matching(self, **lookups: Any) -> list[Game]:
        return self.load(list(Game.objects.filter(**lookups).values_list("pk", flat=True)))

    def own(self, player_id: int, game_id: int) -> Game:
        game = self._games.get(game_id) or next(iter(self.load([game_id])), None)
        if game is None or game.player_id != player_id:
            raise no_such_game()
        return game

    def add(self, game: Game) -> None:
        """Stores a game that has had no move, and so counts for nothing yet."""
        self._check_lock(game.player_id)
        game.stamp = self._stamp
        with guard.lifted():
            game.save(force_insert=True)
        self._follow(game)

    def delete(self, games: Iterable[Game]) -> None:
        self.save()
        rows = [self._saved.pop(self._games.pop(game.pk).pk) for game in games]
        for row in rows:
            self._check_lock(row["player_id"])
            self._changes.append((row, None))
        with guard.lifted():
            Game.objects.filter(pk__in=[row["id"] for row in rows]).delete()

    def log(self, **entry: Any) -> None:
        """Adds a LogEntry, by its columns."""
        self._log.append(entry)

    def show(self, game: Game, listener: topics.Listener | None) -> None:
        """Notes that a socket is answered with the game as it now is, and so need not be told of this change."""
        if listener:
            self._shown[game.pk] = listener, _content_of(game)

    def save(self) -> None:
        changed: dict[bool, list[Row]] = defaultdict(list)
        names: dict[bool, set[str]] = defaultdict(set)
        for pk, game in self._games.items():
            before, values = self._saved[pk], _values_of(game)
            if different := [*compress(COLUMNS, map(ne, values, before.values()))]:
                self._check_lock(before["player_id"], game.player_id)
                after = self._saved[pk] = dict(zip(COLUMNS, values, strict=True))
                game.stamp = after["stamp"] = self._stamp
                self._changes.append((before, after))
                # Apart, since SQLite rewrites the index entries of every column that a statement names.
                changed[plain := _INDEXED.isdisjoint(different)].append(after)
                names[plain].update(different)
        with guard.lifted():
            for plain, rows in changed.items():
                sql.update(Game, sorted({*names[plain], "stamp"}), rows)
            sql.insert(LogEntry, self._log)
        self._log = []

    def finish(self) -> None:
        """Saves, and reports all the changes together, so that the tallies are locked last and in one order."""
        self.save()
        told = {pk: who for pk, (who, shown) in self._shown.items() if self._is_as_shown(pk, shown)}
        if self._changes:
            games_changed.send(Game, changes=self._changes)
            games = [(topics.game_topic(before["id"]), told.get(before["id"])) for before, _ in self._changes]
            players = {before["player_id"] for before, after in self._changes if _progress(before) != _progress(after)}
            topics.announce([*games, *((topics.player_topic(each), None) for each in players)])

    def cache(self) -> None:
        """After the commit."""
        _cache.update((pk, (game, self._saved[pk])) for pk, game in self._games.items())
        while len(_cache) > _CACHED:
            _cache.popitem(last=False)

    def _is_as_shown(self, game_id: int, shown: object) -> bool:
        return game_id in self._games and _content_of(self._games[game_id]) == shown

    def _follow(self, game: Game) -> None:
        self._games[game.pk], self._saved[game.pk] = game, dict(zip(COLUMNS, _values_of(game), strict=True))

    def _check_lock(self, *player_ids: int) -> None:
        for player_id in player_ids:
            if player_id not in self._player_ids:
                raise guard.UnguardedWrite(f"The job changed a game of player {player_id}, whom it did not name")
