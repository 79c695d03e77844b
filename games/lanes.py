"""Costly work waits its turn here, holding no view thread and no connection.

Code that finds it has such work to do calls `need(lane)` before it changes anything. On a view thread, that abandons
the attempt, and `run` starts it again when the lane comes to it. Anywhere else it simply carries on.
"""

import asyncio
import os
import threading
import time
from collections import Counter, OrderedDict, deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple, TypeVar
from weakref import WeakValueDictionary

from django.conf import settings
from django.db import close_old_connections
from django.utils import translation
from django.utils.translation import gettext as _

from games.errors import Refusal

Result = TypeVar("Result")

PLACES_PER_CLIENT, PLACES_PER_ADDRESS, PLACES = 4, 64, 256  # in each lane
_SLICE_SECONDS = 0.002

_VIEWS, _VIEWS_PER_CLIENT = 32, 2  # a burst from one client waits, so that it takes neither the threads nor the GIL

_HEAD_START_SECONDS = 0.02

_views = ThreadPoolExecutor(_VIEWS, "view")
_view_turns = WeakValueDictionary[object, asyncio.Semaphore]()


class Client(NamedTuple):
    address: str
    token: str


class _Postponed(BaseException):
    """Not an Exception, so that no view or middleware takes it for a failure."""


class _Unwanted(BaseException):
    pass


@dataclass(eq=False)
class _Turn:
    work: Callable[[], Any]
    future: Future[Any] = field(default_factory=Future)
    wanted: bool = True


class _Thread(threading.local):
    may_postpone = False
    turn: _Turn | None = None
    rested_at = 0.0


class _Gate:
    """Lets views begin one at a time. A move needs the GIL a dozen times, and would wait each time for all of them."""

    def __init__(self) -> None:
        self._queue, self._free = threading.Lock(), threading.Event()
        self._last: threading.Thread | None = None
        self._free.set()

    def enter(self) -> None:
        with self._queue:
            self._free.wait(_HEAD_START_SECONDS)  # so that a slow view holds up no other for long
            self._last = threading.current_thread()
            self._free.clear()

    def leave(self) -> None:
        """When a view ends, or is about to wait."""
        if self._last is threading.current_thread():
            self._free.set()


_this, gate = _Thread(), _Gate()


class Lane:
    """Serves the waiting addresses in rotation, and likewise the clients at each."""

    def __init__(self, name: str, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads, name)
        self._waiting = OrderedDict[str, OrderedDict[Client, deque[_Turn]]]()
        self._places = Counter[object]()  # by client, by address, and in all
        self._lock = threading.Lock()

    @contextmanager
    def place(self, client: Client) -> Iterator[None]:
        most: dict[object, int] = {client: PLACES_PER_CLIENT, None: PLACES}
        most |= {client.address: PLACES_PER_ADDRESS} if settings.RATE_LIMITS else {}
        if any(self._places[holder] >= limit for holder, limit in most.items()):
            raise Refusal("throttled", _("The site is busy with what you have already asked. Try again in a moment."))
        self._places += Counter(list(most))
        try:
            yield
        finally:
            self._places -= Counter(list(most))

    async def turn(self, client: Client, work: Callable[[], Result]) -> Result:
        """If this is cancelled, the work never starts, or stops when it next breathes."""
        turn = _Turn(work)
        with self._lock:
            self._waiting.setdefault(client.address, OrderedDict()).setdefault(client, deque()).append(turn)
        self._pool.submit(self._serve_next)
        try:
            return await asyncio.wrap_future(turn.future)
        finally:
            turn.wanted = False

    def _serve_next(self) -> None:
        with self._lock:
            address, clients = self._waiting.popitem(last=False)
            client, turns = clients.popitem(last=False)
            turn = turns.popleft()
            if turns:
                clients[client] = turns
            if clients:
                self._waiting[address] = clients
        _this.turn, _this.rested_at = turn, time.perf_counter()
        try:
            if turn.future.set_running_or_notify_cancel():
                turn.future.set_result(turn.work())
        except BaseException as error:
            turn.future.set_exception(error)
        finally:
            _this.turn = None
            close_old_connections()


SOLVER = Lane("solver", min(max((os.cpu_count() or 1) - 1, 1), 4))  # without the GIL, on all cores but one
BULK = Lane("bulk", 1)  # plain Python: a second thread would only take the GIL from moves


async def run(client: Client, work: Callable[[], Result]) -> Result:
    """Does blocking work on a view thread or, if it proves costly, in the lane that it needs."""
    work = translation.override(translation.get_language())(work)
    try:
        own = _view_turns.setdefault(client, asyncio.Semaphore(_VIEWS_PER_CLIENT if client.token else _VIEWS))
        # By address too, since anyone can make up a token.
        async with own, _view_turns.setdefault(client.address, asyncio.Semaphore(_VIEWS // 2)):
            return await asyncio.get_running_loop().run_in_executor(_views, partial(_attempt, work))
    except _Postponed as postponed:
        (lane,) = postponed.args
    with lane.place(client):
        return await lane.turn(client, work)


def _attempt(work: Callable[[], Result]) -> Result:
    _this.may_postpone = True
    gate.enter()
    try:
        return work()
    finally:
        gate.leave()
        close_old_connections()


def need(lane: Lane) -> None:
    if _this.may_postpone:
        raise _Postponed(lane)
    if _this.turn and not _this.turn.wanted:
        raise _Unwanted


def is_second_attempt() -> bool:
    return _this.turn is not None


def breathe() -> None:
    """Long work in plain Python calls this often. It then takes at most half of the GIL, in short slices."""
    if _this.turn and (worked := time.perf_counter() - _this.rested_at) > _SLICE_SECONDS:
        need(BULK)
        time.sleep(worked)
        _this.rested_at = time.perf_counter()
