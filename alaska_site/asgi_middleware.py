"""What happens to an HTTP request before Django's own handler gets it."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from io import BytesIO
from typing import Any

import orjson
from django.conf import settings
from whitenoise.middleware import WhiteNoiseMiddleware

from games.common.clients import admit
from games.common.errors import too_large
from games.sockets.scope import activate_language, client_of, headers_of

from .worker import SITE_HEADER

Message = dict[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
Application = Callable[[Message, Receive, Send], Awaitable[None]]


def serve_static_files(application: Application) -> Application:
    """WhiteNoise's own middleware is synchronous, and would cost a thread for every file."""
    files = WhiteNoiseMiddleware().files

    async def middleware(scope: Message, receive: Receive, send: Send) -> None:
        if not (static := files.get(scope["path"])):
            return await application(scope, receive, send)
        headers = {f"HTTP_{name.upper().replace('-', '_')}": value for name, value in headers_of(scope).items()}
        found = static.get_response(scope["method"], headers)
        with closing(found.file or BytesIO()) as file:
            added = [("X-Content-Type-Options", "nosniff"), SITE_HEADER]
            await _respond(send, found.status, [*found.headers, *added], file.read())
        return None

    return middleware


def limit_requests(application: Application) -> Application:
    """Refuses a body that is too large, then waits until there is room to work on the request."""

    async def middleware(scope: Message, receive: Receive, send: Send) -> None:
        # The whole body is read first, so that a slow sender does not use up anyone's turn.
        body, message = b"", Message(more_body=True)
        while message.get("more_body"):
            message = await receive()
            body += message.get("body", b"")
            if len(body) > settings.LARGEST_MESSAGE:
                activate_language(headers_of(scope))
                json = [("Content-Type", "application/json")]
                return await _respond(send, 413, json, orjson.dumps(too_large().reply()))
        unread = [{**message, "body": body}]

        async def receive_again() -> Message:
            if unread:
                return unread.pop()
            disconnect = await receive()  # nothing else can follow the body
            request.disconnected = True
            return disconnect

        # A health check must be answered even when every other request is waiting for the database.
        client, is_urgent = client_of(scope, headers_of(scope)), scope["path"] == "/healthz"
        async with admit(client, is_urgent) as request:
            return await application(scope, receive_again, send)

    return middleware


def drop_body_of_head(application: Application) -> Application:
    """Django leaves this to the server, and Daphne drops only the first piece of a body."""

    async def middleware(scope: Message, receive: Receive, send: Send) -> None:
        async def send_without_body(message: Message) -> None:
            await send({**message, "body": b""} if "body" in message else message)

        await application(scope, receive, send_without_body if scope["method"] == "HEAD" else send)

    return middleware


async def _respond(send: Send, status: int, headers: Iterable[tuple[str, str]], body: bytes) -> None:
    encoded = [(name.lower().encode(), value.encode("latin1")) for name, value in headers]
    await send({"type": "http.response.start", "status": int(status), "headers": encoded})
    await send({"type": "http.response.body", "body": body})
