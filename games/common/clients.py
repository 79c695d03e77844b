"""Limits how many requests are worked on at once, and remembers whose request the running code is serving.

Django starts a thread for every request, so without this one visitor could start hundreds.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import NamedTuple
from weakref import WeakValueDictionary

REQUESTS_PER_PLAYER, REQUESTS_PER_ADDRESS, REQUESTS = 2, 16, 32
URGENT_REQUESTS = 8


class Client(NamedTuple):
    """Who sent a request. The token has not been checked, so every limit also applies to the address."""

    address: str
    token: str


@dataclass
class ActiveRequest:
    client: Client
    # Lets the client's next request begin. A request calls it when it starts to wait in a queue for costly work.
    release_permits: Callable[[], object]
    slots: ExitStack = field(default_factory=ExitStack)  # closed when the request ends
    queues: set[object] = field(default_factory=set)  # those in which it has a slot
    disconnected: bool = False


active_request = ContextVar[ActiveRequest | None]("active_request", default=None)
_semaphores = WeakValueDictionary[object, asyncio.Semaphore]()


@asynccontextmanager
async def admit(client: Client, is_urgent: bool = False) -> AsyncIterator[ActiveRequest]:
    """Waits until the player, the address and the process each have room for one more request.

    Urgent requests have a small limit of their own, and so never wait for the others.
    """
    limits: dict[object, int] = {client: REQUESTS_PER_PLAYER} if client.token else {}
    limits |= {client.address: REQUESTS_PER_ADDRESS, None: REQUESTS}
    if is_urgent:
        limits = {"urgent": URGENT_REQUESTS}
    loop = asyncio.get_running_loop()
    with ExitStack() as permits:
        for holder, most in limits.items():
            semaphore = _semaphores.setdefault(holder, asyncio.Semaphore(most))
            await semaphore.acquire()
            permits.callback(semaphore.release)
        request = ActiveRequest(client, lambda: loop.call_soon_threadsafe(permits.close))
        previous = active_request.set(request)
        try:
            with request.slots:
                yield request
        finally:
            active_request.reset(previous)
