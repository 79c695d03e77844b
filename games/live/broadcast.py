"""One message for all who watch a topic: read once, encoded once, and sent at most once a second."""

import asyncio
from collections.abc import Callable

import orjson
from channels.db import database_sync_to_async

from games.errors import refusal_for

from . import topics
from .sockets import TopicSocket

_ROUND_SECONDS = 1
_AT_ONCE = 25  # sends, between which moves are answered

_broadcasts: dict[str, "Broadcast"] = {}


class Broadcast:
    def __init__(self, topic: str, read: Callable[[], object]) -> None:
        self.loop, self.text = asyncio.get_running_loop(), ""
        self._topic, self._read = topic, database_sync_to_async(read)
        self._watchers: set[TopicSocket] = set()
        self._behind = asyncio.Event()
        self._sender = self.loop.create_task(self._keep_sending())
        topics.listen(topic, self)
        self.nudge()

    def nudge(self) -> None:
        self._behind.set()

    def add(self, watcher: TopicSocket) -> None:
        self._watchers.add(watcher)
        if self.text:
            watcher.nudge()

    def remove(self, watcher: TopicSocket) -> None:
        self._watchers.discard(watcher)
        if not self._watchers:
            topics.leave(self._topic, self)
            self._sender.cancel()
            del _broadcasts[self._topic]

    async def _keep_sending(self) -> None:
        while await self._behind.wait():
            self._behind.clear()
            try:
                message = await self._read()
            except Exception as error:
                message = refusal_for(error).reply()
                self.nudge()
            self.text, watchers, began = orjson.dumps(message).decode(), list(self._watchers), self.loop.time()
            for sent, watcher in enumerate(watchers, 1):
                if watcher in self._watchers:
                    watcher.nudge()  # each sends for itself, so that a slow reader holds up no other
                if sent % _AT_ONCE == 0:
                    await asyncio.sleep(
                        began + 0.8 * _ROUND_SECONDS * sent / max(len(watchers), 1000) - self.loop.time()
                    )
            await asyncio.sleep(began + _ROUND_SECONDS - self.loop.time())


class BroadcastSocket(TopicSocket):
    _broadcast: Broadcast | None = None
    _sent = ""

    def watch(self, topic: str, read: Callable[[], object]) -> None:
        if topic not in _broadcasts:
            _broadcasts[topic] = Broadcast(topic, read)
        self._broadcast = _broadcasts[topic]
        self._broadcast.add(self)

    def unfollow(self) -> None:
        if self._broadcast:
            self._broadcast.remove(self)
            self._broadcast = None

    async def refresh(self) -> None:
        if self._broadcast and self._broadcast.text != self._sent:
            self._sent = self._broadcast.text
            await self.base_send({"type": "websocket.send", "text": self._sent})
