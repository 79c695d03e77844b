"""Tells other apps what has changed in games, inside the transaction that changes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from operator import attrgetter
from typing import NamedTuple

from django.db import transaction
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
_gathered: list[Change] = []  # only the writer's thread touches it
_read_facts = attrgetter(*Facts._fields)


def facts_of(game: Game) -> Facts:
    return Facts._make(_read_facts(game))


def report(changes: list[Change]) -> None:
    """Call this inside the writer."""
    _gathered.extend(changes)


@contextmanager
def atomic(outermost: bool = False) -> Iterator[None]:
    """A transaction, or a part of one, whose reports stand or fall with it.

    They are sent together at the very end. Every process then locks the same few rows of statistics last and in one
    order, so none can deadlock on them.
    """
    earlier = len(_gathered)
    try:
        with transaction.atomic():
            yield
            if outermost and _gathered:
                games_changed.send(Game, changes=_gathered.copy())
                _gathered.clear()
    except BaseException:
        del _gathered[earlier:]
        raise


def update(game: Game, **values: object) -> None:
    """Changes a game outside an action. It must have been read, locked, in this transaction."""
    before = facts_of(game)
    for name, value in values.items():
        setattr(game, name, value)
    game.save(update_fields=values)
    report([(before, facts_of(game))])
