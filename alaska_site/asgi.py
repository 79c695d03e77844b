"""The whole site, under any ASGI launcher: importing this prepares it, and the first connection starts its chores."""

import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import django
from channels.routing import ProtocolTypeRouter, URLRouter

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "alaska_site.settings")
django.setup()

# Models load only once Django is set up.
from games.services import background  # noqa: E402

from .http import Http, Message, Receive, Send  # noqa: E402
from .preparation import prepare  # noqa: E402
from .urls import sockets  # noqa: E402


async def _lifespan(scope: Message, receive: Receive, send: Send) -> None:
    for _stage in ("startup", "shutdown"):
        await send({"type": f"{(await receive())['type']}.complete"})


with ThreadPoolExecutor(1) as _aside:  # some launchers import this on their event loop, where Django refuses queries
    _aside.submit(prepare).result()
_router: Any = ProtocolTypeRouter({"http": Http(), "websocket": URLRouter(sockets), "lifespan": _lifespan})


async def application(scope: Message, receive: Receive, send: Send) -> None:
    background.start()
    await _router(scope, receive, send)
