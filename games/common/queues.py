"""Queues for costly work, so that one visitor's hints or downloads cannot slow down everyone else's moves.

A request takes a slot in a queue the first time that it uses it, and keeps the slot until it ends. If there is no free
slot it gets the `throttled` error. Outside a request, as in a command or a background thread, the work simply runs.
"""

import asyncio
import threading
from collections import Counter, OrderedDict, deque
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple, ParamSpec, TypeVar

from django.conf import settings
from django.db import close_old_connections, connection
from django.utils import translation
from django.utils.translation import gettext as _

from .clients import ActiveRequest, Client, active_request
from .errors import RequestError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

SLOTS_PER_CLIENT, SLOTS_PER_ADDRESS, SLOTS = 4, 64, 256  # in each queue


def release_connection() -> None:
    """Call this before a long wait. Otherwise waiting threads could take every connection in PostgreSQL's pool."""
    if connection.vendor == "postgresql" and not connection.in_atomic_block:
        connection.close()


def _busy() -> RequestError:
    return RequestError("throttled", _("Your earlier requests are still running. Please try again in a moment."))


class _Task(NamedTuple):
    request: ActiveRequest
    work: Callable[[], Any]
    language: str
    future: Future[Any]


class WorkQueue:
    """A thread pool that serves the waiting addresses in rotation, and likewise the clients at each address."""

    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name)
        self._waiting = OrderedDict[str, OrderedDict[Client, deque[_Task]]]()
        self._slots = Counter[object]()  # by client, by address, and (under None) in all
        self._lock = threading.Lock()

    def take_slot(self) -> ActiveRequest | None:
        """Call this before changing anything, if costly work is sure to follow. `run` and `stream` call it too."""
        request = active_request.get()
        if request is None or self in request.queues:
            return request
        limits: dict[object, int] = {request.client: SLOTS_PER_CLIENT, None: SLOTS}
        limits |= {request.client.address: SLOTS_PER_ADDRESS} if settings.RATE_LIMITS else {}
        holders = Counter(list(limits))
        with self._lock:
            if any(self._slots[holder] >= most for holder, most in limits.items()):
                raise _busy()
            self._slots += holders
        request.queues.add(self)
        request.slots.callback(self._free, holders)
        request.release_permits()
        return request

    def run(self, work: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        """Does the work on one of the queue's threads, and waits for the result."""
        if not (request := self.take_slot()):
            return work(*args, **kwargs)
        release_connection()
        return self._submit(request, partial(work, *args, **kwargs)).result()

    def stream(self, pieces: Iterator[bytes]) -> Iterator[bytes] | AsyncIterator[bytes]:
        """For a streaming response. Each piece is a task of its own, so a slow reader holds up nobody."""
        if not (request := self.take_slot()):
            return pieces
        release_connection()

        async def queued_pieces() -> AsyncIterator[bytes]:
            next_piece = partial(next, pieces, None)
            while (piece := await asyncio.wrap_future(self._submit(request, next_piece))) is not None:
                yield piece

        return queued_pieces()

    def _free(self, holders: Counter[object]) -> None:
        with self._lock:
            self._slots -= holders

    def _submit(self, request: ActiveRequest, work: Callable[[], Result]) -> Future[Result]:
        task, client = _Task(request, work, translation.get_language(), Future()), request.client
        with self._lock:
            self._waiting.setdefault(client.address, OrderedDict()).setdefault(client, deque()).append(task)
        self._pool.submit(self._run_next)
        return task.future

    def _next_task(self) -> _Task:
        with self._lock:
            address, clients = self._waiting.popitem(last=False)
            client, tasks = clients.popitem(last=False)
            task = tasks.popleft()
            if tasks:
                clients[client] = tasks
            if clients:
                self._waiting[address] = clients
            return task

    def _run_next(self) -> None:
        request, work, language, future = self._next_task()
        if not future.set_running_or_notify_cancel():
            return
        try:
            if request.disconnected:  # nobody would read the result
                raise _busy()
            with translation.override(language):
                future.set_result(work())
        except Exception as error:
            future.set_exception(error)
        finally:
            close_old_connections()


# The solver searches without holding the GIL, so it can use every core but the one that answers requests.
SOLVER = WorkQueue("solver", min(max(settings.CORES - 1, 1), 4))
# This work is plain Python, so a second thread would only compete with moves for the GIL.
BULK = WorkQueue("bulk", 1)
