"""What every WebSocket has in common."""

import asyncio
from collections import Counter
from typing import Any

import orjson
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.common.limits import SOCKETS_PER_ADDRESS
from games.common.metrics import OPEN_SOCKETS
from games.sockets import topics
from games.sockets.scope import activate_language, client_of, headers_of

_open = Counter[object]()  # The number of open sockets for each address and each player.


class TopicConsumer(AsyncWebsocketConsumer):
    """The base consumer, which keeps a client up to date with one topic. Used directly, it rejects the connection."""

    topic = ""
    _refresher: asyncio.Task[None] | None = None
    _outdated = False

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # This replaces Channels' dispatch loop, which starts a task and switches to the sync thread for each message.
        # That costs more than the move itself.
        self.scope, self.base_send, self.loop = scope, send, asyncio.get_running_loop()
        self.client = client_of(scope, headers := headers_of(scope))
        activate_language(headers)
        self._owners: set[object] = set()
        # A refresh that overlapped an action would tell the client of its own move, as if it were made elsewhere.
        self._lock = asyncio.Lock()
        OPEN_SOCKETS.inc()
        try:
            await receive()  # the handshake
            async with self._lock:
                await self.connect()
            while (message := await receive())["type"] != "websocket.disconnect":
                async with self._lock:
                    await self.receive(message.get("text"), message.get("bytes"))
        except TooMany as refusal:
            await self.send_json(RequestError("throttled", str(refusal)).reply())
            await self.close()
        finally:
            OPEN_SOCKETS.dec()
            self.unfollow()
            if self._refresher:
                self._refresher.cancel()
            for owner in self._owners:
                _open[owner] -= 1
                if not _open[owner]:
                    del _open[owner]

    async def connect(self) -> None:
        await self.close()

    async def admit(self) -> None:
        await self.accept()
        self.count_against(self.client.address, SOCKETS_PER_ADDRESS)

    def count_against(self, owner: object, most: int) -> None:
        if owner not in self._owners:
            if settings.RATE_LIMITS and _open[owner] >= most:
                raise TooMany(_("Too many open connections. Please close some tabs."))
            self._owners.add(owner)
            _open[owner] += 1

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        await self.send_json(RequestError("invalid", _("This socket does not accept messages.")).reply())

    async def refresh(self) -> None:
        """Sends the topic's current state to the client. Subclasses override it."""

    async def send_json(self, content: object) -> None:
        await self.base_send({"type": "websocket.send", "text": orjson.dumps(content).decode()})

    def follow(self, topic: str) -> None:
        self.topic = topic
        topics.listen(topic, self)

    def unfollow(self) -> None:
        topics.leave(self.topic, self)
        self.topic = ""

    def notify(self) -> None:
        self._outdated = True
        if not self._refresher or self._refresher.done():
            self._refresher = self.loop.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while self._outdated:
            async with self._lock:
                self._outdated = False
                await self.refresh()


class TooMany(Exception):
    """A limit on open sockets was reached. This is the only error that closes the socket."""
