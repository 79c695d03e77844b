"""Daphne, with bounded connections and a stop that finishes what is in flight."""

import asyncio
import socket
from collections.abc import Callable
from typing import Any

from daphne import server as daphne  # first, as it installs Twisted's reactor
from daphne.http_protocol import HTTPFactory
from twisted.internet import defer
from twisted.internet import reactor as _reactor

from .protocols import BoundedRequest, BoundedSocket

reactor: Any = _reactor
_PATIENCE_SECONDS = 30  # with a client that reads nothing
_STOP_SECONDS = 10


class Connections(HTTPFactory):
    def buildProtocol(self, address: Any) -> Any:
        channel = super().buildProtocol(address)
        channel.requestFactory = BoundedRequest
        return channel


class Server(daphne.Server):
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
        if not protocol.outflow.open.is_set():
            try:
                await asyncio.wait_for(protocol.outflow.open.wait(), _PATIENCE_SECONDS)
            except TimeoutError:
                protocol.transport.abortConnection()
        await super().handle_reply(protocol, message)

    def kill_all_applications(self) -> Any:
        return defer.Deferred.fromFuture(asyncio.ensure_future(self._finish()))

    async def _finish(self) -> None:
        self._port.stopListening()
        sockets = [each for each in self.connections if isinstance(each, BoundedSocket)]
        for each in sockets:
            each.muted = True
            each.application_queue.put_nowait({"type": "websocket.disconnect", "code": 1001})
        if running := [task for each in self.connections.values() if (task := each.get("application_instance"))]:
            await asyncio.wait(running, timeout=_STOP_SECONDS)
        for each in sockets:
            each.serverClose()
        await asyncio.sleep(0.1)  # for the last answers to leave
