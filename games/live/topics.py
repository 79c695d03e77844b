"""Tells open sockets that something they show has changed. They read the change from the database."""

import asyncio
from collections.abc import Iterable
from functools import partial
from typing import Protocol

from django.db import transaction

from . import peers


class Listener(Protocol):
    loop: asyncio.AbstractEventLoop

    def nudge(self) -> None: ...


# Tuples are replaced whole, so the writer's thread can read them while the event loop adds and removes.
_listeners: dict[str, tuple[Listener, ...]] = {}


def game_topic(game_id: int) -> str:
    return f"game.{game_id}"


def player_topic(player_id: int) -> str:
    return f"player.{player_id}"


def circle_topic(circle_id: int) -> str:
    return f"circle.{circle_id}"


def listen(topic: str, listener: Listener) -> None:
    _listeners[topic] = (*_listeners.get(topic, ()), listener)


def leave(topic: str, listener: Listener) -> None:
    if others := tuple(other for other in _listeners.get(topic, ()) if other is not listener):
        _listeners[topic] = others
    else:
        _listeners.pop(topic, None)


def announce(changes: Iterable[tuple[str, Listener | None]]) -> None:
    """Once this transaction commits, nudges each topic's listeners, except the one that made the change."""
    if listed := list(changes):
        transaction.on_commit(partial(_nudge, listed), robust=True)
        transaction.on_commit(partial(peers.tell, [topic for topic, _ in listed]), robust=True)


def follow_peers() -> None:
    """Runs for ever, passing on what other processes announce."""

    def changed(topics: Iterable[str]) -> None:
        _nudge([(topic, None) for topic in topics])

    peers.keep_listening(changed, missed=lambda: changed(list(_listeners)))


def _nudge(changes: list[tuple[str, Listener | None]]) -> None:
    for topic, author in changes:
        for listener in _listeners.get(topic, ()):
            if listener is not author:
                listener.loop.call_soon_threadsafe(listener.nudge)
