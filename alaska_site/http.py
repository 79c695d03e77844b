"""HTTP as ASGI. Static files are answered on the event loop, and views on a fixed pool of threads.

Django's own handler would start a thread and open a connection for each request. No thread here ever waits for the
event loop, so neither a client that goes nor a stop can leave one behind.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing, suppress
from functools import partial
from io import BytesIO
from typing import Any

import orjson
from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.core.handlers.base import BaseHandler
from django.core.signals import request_started
from django.http import HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

from games import lanes
from games.errors import Refusal, headers_for, too_large, unavailable
from games.live.clients import client_of, headers_of, speak_to

from .health import HEALTH_SECONDS

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]


class Http(BaseHandler):
    def __init__(self) -> None:
        self.load_middleware()
        self._static = WhiteNoiseMiddleware().files

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        headers = headers_of(scope)
        if static := self._static.get(scope["path"]):
            return await _send_static(static, scope["method"], headers, send)
        speak_to(headers)
        body = b""
        message: Message = {"more_body": True}
        while message.get("more_body"):
            body += (message := await receive()).get("body", b"")
            if len(body) > settings.LARGEST_MESSAGE:
                return await _refuse(too_large(), send)
        if message["type"] == "http.disconnect":
            return None
        answering = asyncio.ensure_future(self._answer(scope, body, client_of(scope, headers), send))
        gone = asyncio.ensure_future(receive())
        try:
            await asyncio.wait([answering, gone], return_when=asyncio.FIRST_COMPLETED)
        finally:
            gone.cancel()
            answering.cancel()
        with suppress(asyncio.CancelledError):
            return await answering

    async def _answer(self, scope: Message, body: bytes, client: lanes.Client, send: Send) -> None:
        try:
            async with asyncio.timeout(HEALTH_SECONDS if scope["path"] == "/healthz" else None):
                response: Any = await lanes.run(client, partial(self._respond, scope, body))
            if response.streaming:
                with lanes.BULK.place(client):
                    await _stream(response, client, send)
            else:
                await _send(response.status_code, _headers(response), response.content, send)
        except Refusal as refusal:
            await _refuse(refusal, send)
        except TimeoutError:
            await _refuse(unavailable(), send)

    def _respond(self, scope: Message, body: bytes) -> HttpResponseBase:
        request_started.send(type(self))
        return self.get_response(ASGIRequest(scope, BytesIO(body)))


def _headers(response: HttpResponseBase) -> list[tuple[str, str]]:
    return [*response.items(), *(("Set-Cookie", cookie.OutputString()) for cookie in response.cookies.values())]


async def _send(status: int, headers: Iterable[tuple[str, str]], body: bytes, send: Send, more: bool = False) -> None:
    encoded = [(name.lower().encode(), value.encode("latin1")) for name, value in headers]
    await send({"type": "http.response.start", "status": status, "headers": encoded})
    await send({"type": "http.response.body", "body": body, "more_body": more})


async def _stream(response: Any, client: lanes.Client, send: Send) -> None:
    """Each piece is a turn of its own, so a client that reads slowly holds no thread."""
    await _send(response.status_code, _headers(response), b"", send, more=True)
    while (piece := await lanes.BULK.turn(client, partial(next, response.streaming_content, None))) is not None:
        await send({"type": "http.response.body", "body": piece, "more_body": True})
    await send({"type": "http.response.body"})


async def _send_static(static: Any, method: str, headers: dict[str, str], send: Send) -> None:
    asked = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers.items()}
    found = static.get_response(method, asked)
    with closing(found.file or BytesIO()) as opened:
        await _send(int(found.status), [*found.headers, ("X-Content-Type-Options", "nosniff")], opened.read(), send)


async def _refuse(refusal: Refusal, send: Send) -> None:
    reply = refusal.reply()
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store", **headers_for(reply["error"])}
    await _send(refusal.status, headers.items(), orjson.dumps(reply), send)
