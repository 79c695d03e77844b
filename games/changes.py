"""Tells other apps what has changed in games, inside the transaction that changes them."""

from datetime import date, datetime
from operator import attrgetter
from typing import NamedTuple

from django.dispatch import Signal

from .models import Game


class Facts(NamedTuple):
    """All that statistics may depend on."""

    id: int
    player_id: int
    variant: str
    level: str
    source: str
    deal: str
    daily: date | None
    repeat: bool
    assisted: bool
    ranked: bool
    hidden: bool
    turned: int
    moves: int
    milliseconds: int
    day: date | None
    acted_at: datetime
    won_at: datetime | None


Change = tuple[Facts, Facts | None]  # before and after; a deleted game has no after

games_changed = Signal()
_read_facts = attrgetter(*Facts._fields)


def facts_of(game: Game) -> Facts:
    return Facts._make(_read_facts(game))


def report(changes: list[Change]) -> None:
    games_changed.send(Game, changes=changes)


def update(game: Game, **values: object) -> None:
    """Changes a game outside an action. It must have been read, locked, in this transaction."""
    before = facts_of(game)
    for name, value in values.items():
        setattr(game, name, value)
    game.save(update_fields=values)
    report([(before, facts_of(game))])
