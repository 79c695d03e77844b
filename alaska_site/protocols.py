"""Daphne's HTTP and WebSocket protocols, with limits on the memory and time that one client can use.

A socket, and the request that opened it, break their reference cycles when they end. They live long enough to reach the
garbage collector's oldest generation, which is rarely collected.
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
REQUEST_SECONDS = 20  # The whole request must arrive within this time.
_MOST_WAITING = 16  # Reading pauses when this many of a socket's messages are unhandled.


def _nothing() -> None:
    pass


class Backpressure:
    """A Twisted push producer that tracks whether the client is reading. `writable` is clear while it is not."""

    def __init__(self, changed: Any = _nothing) -> None:
        self.writable, self.changed = asyncio.Event(), changed
        self.writable.set()

    def pauseProducing(self) -> None:
        self.writable.clear()
        self.changed()

    def resumeProducing(self) -> None:
        self.writable.set()
        self.changed()

    def stopProducing(self) -> None:
        self.writable.set()


class BoundedRequest(WebRequest):
    _received = 0
    _refused = False

    def gotLength(self, length: int | None) -> None:
        super().gotLength(0)  # A length of 0 makes Twisted buffer the body in memory, not in a file.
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
        # The rest of the body is discarded for a while, because closing at once could lose the response.
        self.channel.dataReceived = lambda data: None
        asyncio.get_event_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)

    def process(self) -> None:
        if self._refused:
            return
        if self.server.stopping:  # a client that keeps its connection busy must not keep the server alive
            self.transport.loseConnection()
            return
        # Daphne would trust this proxy header from any client.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        if self._received:
            # A chunked request has no Content-Length, and Django needs one.
            self.requestHeaders.setRawHeaders(b"content-length", [str(self._received)])
        self.backpressure = Backpressure()
        if not self.requestHeaders.hasHeader(b"upgrade"):
            self.registerProducer(self.backpressure, True)
        super().process()
        if self.transport is None and not self.finished:  # The connection was upgraded to a WebSocket.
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
        self.backpressure = Backpressure(self.pause_or_resume_reading)
        super().connectionMade()

    def onConnect(self, request: Any) -> Any:
        self.transport.unregisterProducer()  # The HTTP channel is still registered from before the upgrade.
        self.transport.registerProducer(self.backpressure, True)
        return super().onConnect(request)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        self.pause_or_resume_reading()

    def connectionLost(self, reason: Any) -> None:
        super().connectionLost(reason)
        self.is_open = self.is_closed = None  # These futures refer back to this object, which makes a cycle.
        self.backpressure.changed = _nothing

    def pause_or_resume_reading(self) -> None:
        wanted = self.backpressure.writable.is_set() and self.application_queue.qsize() < _MOST_WAITING
        if wanted != self._reading:
            self._reading = wanted
            (self.transport.resumeProducing if wanted else self.transport.pauseProducing)()

    def serverSend(self, content: Any, binary: bool = False) -> None:
        if self.state == self.STATE_OPEN:
            super().serverSend(content, binary)
        self.pause_or_resume_reading()
