"""A game is a repeat if its player has already started that deal."""

from collections.abc import Collection
from functools import cached_property

from django.db.models import Exists, OuterRef, QuerySet

from games.models import Game

from .players import lock_players

_SAME = ("player_id", "deal", "variant")


def _key(game: Game) -> tuple[object, ...]:
    return tuple(getattr(game, name) for name in _SAME)


def _started(*key: object) -> QuerySet[Game]:
    return Game.objects.filter(started_at__isnull=False, **dict(zip(_SAME, key, strict=True)))


def is_repeat(game: Game) -> bool:
    return _started(*_key(game)).exists()


class Starts:
    """Settles it for the first moves of one batch, in two queries however many there are."""

    def __init__(self, games: Collection[Game]) -> None:
        self._games = games

    @cached_property
    def _played(self) -> set[tuple[object, ...]]:
        waiting = [game for game in self._games if game.started_at is None]
        lock_players({game.player_id for game in waiting})  # or another process could start a twin unseen
        has_twin = Exists(_started(*map(OuterRef, _SAME)))
        return set(Game.objects.filter(has_twin, pk__in=[game.pk for game in waiting]).values_list(*_SAME))

    def begin(self, game: Game) -> None:
        game.repeat = _key(game) in self._played
        self._played.add(_key(game))
