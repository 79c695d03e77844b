"""One message for all who watch the same thing: read once, encoded once, and sent at most once a round."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

import orjson
from channels.db import database_sync_to_async
from django.utils import timezone

from games.common.days import closes_at
from games.common.errors import as_request_error

from . import topics
from .consumer import TopicConsumer

_AT_ONCE = 25  # sends, between which moves are answered


class Snapshot(NamedTuple):
    message: object
    topics: Collection[str]  # a change in any of them may change it
    readers: Collection[str] | None = None  # if it is not for everyone


Read = Callable[[], Snapshot]
_broadcasts: dict[str, "Broadcast"] = {}


class Broadcast:
    def __init__(self, name: str, read: Read, round_seconds: float) -> None:
        self.loop, self.text = asyncio.get_running_loop(), ""
        self.readers: Collection[str] | None = None
        self._name, self._read, self._round = name, database_sync_to_async(read), round_seconds
        self._watchers: set[TopicConsumer] = set()
        self._topics: set[str] = set()
        self._behind = asyncio.Event()
        self._sender = self.loop.create_task(self._keep_sending())
        self.begun = self.ended = 0  # reads
        self.notify()

    def notify(self) -> None:
        self._behind.set()

    def add(self, watcher: TopicConsumer) -> None:
        self._watchers.add(watcher)
        if self.text:
            watcher.notify()

    def remove(self, watcher: TopicConsumer) -> None:
        self._watchers.discard(watcher)
        if not self._watchers:
            self._follow(set())
            self._sender.cancel()
            del _broadcasts[self._name]

    def _follow(self, wanted: set[str]) -> None:
        for topic in self._topics - wanted:
            topics.leave(topic, self)
        for topic in wanted - self._topics:
            topics.listen(topic, self)
            self.notify()  # it may have changed since it was read
        self._topics = wanted

    async def _keep_sending(self) -> None:
        while True:
            with suppress(TimeoutError):  # the day's turn changes what is shown, and nobody announces it
                async with asyncio.timeout((closes_at(timezone.localdate()) - timezone.now()).total_seconds() + 0.1):
                    await self._behind.wait()
            self._behind.clear()
            self.begun += 1
            try:
                message, wanted, self.readers = await self._read()
                self._follow(set(wanted))
            except Exception as error:
                message = as_request_error(error).reply()
                self.notify()
            self.text, self.ended = orjson.dumps(message).decode(), self.begun
            watchers, began = list(self._watchers), self.loop.time()
            for sent, watcher in enumerate(watchers, 1):
                if watcher in self._watchers:
                    watcher.notify()  # each sends for itself, so that a slow reader holds up no other
                if sent % _AT_ONCE == 0:
                    await asyncio.sleep(began + 0.8 * self._round * sent / max(len(watchers), 1000) - self.loop.time())
            await asyncio.sleep(began + self._round - self.loop.time())


class BroadcastConsumer(TopicConsumer):
    reader = ""  # as a bulletin names them
    _broadcast: Broadcast | None = None
    _sent, _came_after = "", 0

    def watch(self, name: str, read: Read, round_seconds: float) -> None:
        if name not in _broadcasts:
            _broadcasts[name] = Broadcast(name, read, round_seconds)
        self._broadcast, self._came_after = _broadcasts[name], _broadcasts[name].begun
        self._broadcast.add(self)

    def unfollow(self) -> None:
        if self._broadcast:
            self._broadcast.remove(self)
            self._broadcast = None

    async def refresh(self) -> None:
        if not (broadcast := self._broadcast):
            return
        if broadcast.readers is None or self.reader in broadcast.readers:
            if broadcast.text != self._sent:
                self._sent = broadcast.text
                await self.base_send({"type": "websocket.send", "text": self._sent})
        elif broadcast.ended > self._came_after:
            self.unfollow()
            await self.turn_away()
        else:
            broadcast.notify()  # that list is older than this reader

    async def turn_away(self) -> None:
        """Tells one who is no longer among the readers."""
