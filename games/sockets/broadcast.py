"""Sends one message to all sockets that watch the same thing. It is read and encoded once, at a limited rate."""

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

_SENDS_PER_PAUSE = 25  # After this many sends the event loop gets a pause in which to answer moves.


class Snapshot(NamedTuple):
    message: object
    topics: Collection[str]  # The snapshot is read again when any of these topics changes.
    readers: Collection[str] | None = None  # The readers who may receive it, or None if it is public.


Read = Callable[[], Snapshot]
_broadcasts: dict[str, "Broadcast"] = {}


class Broadcast:
    def __init__(self, name: str, read: Read, round_seconds: float) -> None:
        self.loop, self.text = asyncio.get_running_loop(), ""
        self.readers: Collection[str] | None = None
        self._name, self._read, self._round = name, database_sync_to_async(read), round_seconds
        self._watchers: set[TopicConsumer] = set()
        self._topics: set[str] = set()
        self._outdated = asyncio.Event()
        self._sender = self.loop.create_task(self._keep_sending())
        self.reads_started = self.reads_finished = 0  # These count the reads that have started and finished.
        self.notify()

    def notify(self) -> None:
        self._outdated.set()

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
            self.notify()  # The topic may have changed between the read and this subscription.
        self._topics = wanted

    async def _keep_sending(self) -> None:
        while True:
            # The timeout forces a read at midnight, when the content changes without any announcement.
            with suppress(TimeoutError):
                async with asyncio.timeout((closes_at(timezone.localdate()) - timezone.now()).total_seconds() + 0.1):
                    await self._outdated.wait()
            self._outdated.clear()
            self.reads_started += 1
            try:
                message, wanted, self.readers = await self._read()
                self._follow(set(wanted))
            except Exception as error:
                message = as_request_error(error).reply()
                self.notify()
            self.text, self.reads_finished = orjson.dumps(message).decode(), self.reads_started
            watchers, began = list(self._watchers), self.loop.time()
            for sent, watcher in enumerate(watchers, 1):
                if watcher in self._watchers:
                    watcher.notify()  # Each consumer sends in its own task, so that a slow client delays no other.
                if sent % _SENDS_PER_PAUSE == 0:
                    await asyncio.sleep(began + 0.8 * self._round * sent / max(len(watchers), 1000) - self.loop.time())
            await asyncio.sleep(began + self._round - self.loop.time())


class BroadcastConsumer(TopicConsumer):
    reader = ""  # This socket's name in `Snapshot.readers`.
    _broadcast: Broadcast | None = None
    _sent, _reads_before_joining = "", 0

    def watch(self, name: str, read: Read, round_seconds: float) -> None:
        if name not in _broadcasts:
            _broadcasts[name] = Broadcast(name, read, round_seconds)
        self._broadcast, self._reads_before_joining = _broadcasts[name], _broadcasts[name].reads_started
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
        elif broadcast.reads_finished > self._reads_before_joining:
            self.unfollow()
            await self.reject_reader()
        else:
            broadcast.notify()  # The list of readers was read before this socket connected, so it is read again.

    async def reject_reader(self) -> None:
        """Called when this socket's reader is no longer allowed to receive the broadcast."""
