"""Daphne, with bounded connections and a stop that finishes what is in flight."""

import asyncio
import os
import socket
import sys
import threading
from collections.abc import Callable
from typing import Any

from daphne import server as daphne  # first, as it installs Twisted's reactor
from daphne.http_protocol import HTTPFactory
from twisted.internet import defer
from twisted.internet import reactor as _reactor

from .protocols import BoundedRequest, BoundedSocket

reactor: Any = _reactor
_WRITE_TIMEOUT_SECONDS = 30  # A client that reads nothing for this long is disconnected.
_IDLE_SECONDS = 30  # A connection that starts no request for this long is closed.
_FINISH_SECONDS, _STOP_SECONDS = 5, 8


def exit_now() -> None:
    """Exits at once. A normal exit waits for every thread, and one may be in a long search."""
    sys.stdout.flush()
    os._exit(0)


class Connections(HTTPFactory):
    def log(self, request: BoundedRequest) -> None:
        """There is no access log, so nothing is formatted for one."""

    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory, channel.timeOut = BoundedRequest, _IDLE_SECONDS
        return channel


class Server(daphne.Server):
    stopping = False

    def __init__(self, application: Any, listener: socket.socket, ready: Callable[[], None]) -> None:
        super().__init__(application, endpoints=["adopted below"], ready_callable=self._listen)
        self.endpoints.clear()
        self._listener, self._ready = listener, ready

    def _listen(self) -> None:
        self.ws_factory.protocol = BoundedSocket
        self._port = reactor.adoptStreamPort(self._listener.fileno(), self._listener.family, Connections(self))
        self._listener.close()
        reactor.callWhenRunning(self._ready)

    async def handle_reply(self, protocol: BoundedRequest | BoundedSocket, message: dict[str, Any]) -> None:
        if not protocol.backpressure.writable.is_set():
            try:
                await asyncio.wait_for(protocol.backpressure.writable.wait(), _WRITE_TIMEOUT_SECONDS)
            except TimeoutError:
                protocol.transport.abortConnection()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Any:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._finish()))

    async def _finish(self) -> None:
        self.stopping = True
        threading.Timer(_STOP_SECONDS, exit_now).start()
        self._port.stopListening()
        sockets = [each for each in self.connections if isinstance(each, BoundedSocket)]
        for each in sockets:
            each.muted = True
            each.application_queue.put_nowait({"type": "websocket.disconnect", "code": 1001})
        if running := [task for each in self.connections.values() if (task := each.get("application_instance"))]:
            await asyncio.wait(running, timeout=_FINISH_SECONDS)
        for each in sockets:
            each.serverClose()
        await asyncio.sleep(0.1)  # This gives the last replies time to be sent.
