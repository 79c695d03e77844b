"""Daphne's request and socket, with bounds on what one client can make the server hold.

Both undo their reference cycles: a socket outlives the young collections, and full ones are too slow to run often.
"""

import asyncio
import time
from typing import Any

import orjson
from daphne.http_protocol import WebRequest
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings

from games.common.errors import too_large

_LINGER_SECONDS = 10
REQUEST_SECONDS = 20  # for a whole request to arrive, however it trickles
_MOST_WAITING = 16  # of one socket's messages


def _nothing() -> None:
    pass


class Outflow:
    """Twisted tells it when a client has stopped taking what we write."""

    def __init__(self, changed: Any = _nothing) -> None:
        self.open, self.changed = asyncio.Event(), changed
        self.open.set()

    def pauseProducing(self) -> None:
        self.open.clear()
        self.changed()

    def resumeProducing(self) -> None:
        self.open.set()
        self.changed()

    def stopProducing(self) -> None:
        self.open.set()


class BoundedRequest(WebRequest):
    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # in memory, never in a file
        if (length or 0) > settings.LARGEST_MESSAGE:
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:
        self._received += len(data)
        if self._received <= settings.LARGEST_MESSAGE:
            super().handleContentChunk(data)
        elif not self._refused:
            self._refuse()

    def _refuse(self) -> None:
        self._refused, body = True, orjson.dumps(too_large().reply())
        self.requestHeaders.removeHeader(b"expect")
        head = "HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: application/json\r\n"
        self.transport.write(f"{head}Content-Length: {len(body)}\r\n\r\n".encode() + body)
        # The rest is read and dropped for a while: closing at once would lose the client our answer.
        self.channel.dataReceived = lambda data: None
        asyncio.get_event_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)

    def process(self) -> None:
        if self._refused:
            return
        if self.server.stopping:  # a client that keeps its connection busy must not keep the server alive
            self.transport.loseConnection()
            return
        self.requestHeaders.removeHeader(b"daphne-root-path")  # a proxy's header, which Daphne takes from anyone
        if self._received:
            self.requestHeaders.setRawHeaders(b"content-length", [str(self._received)])  # a chunked body has none
        self.outflow = Outflow()
        if not self.requestHeaders.hasHeader(b"upgrade"):
            self.registerProducer(self.outflow, True)
        super().process()
        if self.transport is None and not self.finished:  # a socket has taken the connection
            self.channel.requests.clear()

    def check_timeouts(self) -> None:
        waited = time.time() - self.server.connections[self]["connected"]
        if waited > REQUEST_SECONDS and not hasattr(self, "request_start") and self.transport:
            self.transport.abortConnection()

    def finish(self) -> None:
        if self.producer:
            self.unregisterProducer()
        super().finish()


class BoundedSocket(WebSocketProtocol):
    """Stops reading from a client that sends faster than it is answered, or does not read its answers."""

    _reading = True

    def connectionMade(self) -> None:
        self.outflow = Outflow(self.regulate)
        super().connectionMade()

    def onConnect(self, request: Any) -> Any:
        self.transport.unregisterProducer()  # the HTTP channel's
        self.transport.registerProducer(self.outflow, True)
        return super().onConnect(request)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        self.regulate()

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        self.is_open = self.is_closed = None  # futures, whose result is this
        self.outflow.changed = _nothing

    def regulate(self) -> None:
        wanted = self.outflow.open.is_set() and self.application_queue.qsize() < _MOST_WAITING
        if wanted != self._reading:
            self._reading = wanted
            (self.transport.resumeProducing if wanted else self.transport.pauseProducing)()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN:
            super().serverSend(content, binary)
        self.regulate()
