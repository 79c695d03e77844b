"""Tells open sockets that something they show has changed. They read the change from the database."""

import asyncio
from collections.abc import Iterable
from functools import partial
from typing import Protocol

from django.db import transaction

from games.common import cluster


class Listener(Protocol):
    loop: asyncio.AbstractEventLoop

    def notify(self) -> None: ...


# Tuples are replaced whole, so the writer's thread can read them while the event loop adds and removes.
_listeners: dict[str, tuple[Listener, ...]] = {}


def game_topic(game_id: int) -> str:
    return f"game.{game_id}"


def player_topic(player_id: int) -> str:
    return f"player.{player_id}"


def listen(topic: str, listener: Listener) -> None:
    _listeners[topic] = (*_listeners.get(topic, ()), listener)


def leave(topic: str, listener: Listener) -> None:
    if others := tuple(other for other in _listeners.get(topic, ()) if other is not listener):
        _listeners[topic] = others
    else:
        _listeners.pop(topic, None)


def announce(changes: Iterable[tuple[str, Listener | None]]) -> None:
    """After the commit, notifies each topic's listeners, except the listener given with it, which made the change."""
    if listed := list(changes):
        transaction.on_commit(partial(_notify, listed), robust=True)
        transaction.on_commit(partial(cluster.publish, [topic for topic, _ in listed]), robust=True)


def listen_to_other_processes() -> None:
    """Runs for ever, passing on what other processes announce."""

    def changed(topics: Iterable[str]) -> None:
        _notify([(topic, None) for topic in topics])

    cluster.subscribe_forever(changed, missed=lambda: changed(list(_listeners)))


def _notify(changes: list[tuple[str, Listener | None]]) -> None:
    for topic, author in changes:
        for listener in _listeners.get(topic, ()):
            if listener is not author:
                listener.loop.call_soon_threadsafe(listener.notify)
