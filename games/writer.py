"""One thread per process writes to the database, committing whatever is waiting in one transaction.

A commit costs far more than a move, so under load the cost is shared; and SQLite never sees two writers of ours.
"""

import asyncio
import logging
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import InterfaceError, OperationalError, connection

from . import changes
from .errors import Refusal, unavailable
from .metrics import FAILED_WRITES

Item = TypeVar("Item")
Result = TypeVar("Result")
# Takes the waiting items of one kind, inside the transaction, and gives a result for each. It may be run again.
Handler = Callable[[list[Item]], list[Result | Refusal]]

LARGEST_BATCH = 250
_RETRY_WITHIN_SECONDS = 2  # a slower failure has already waited for the database

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Job:
    handler: Handler[Any, Any]
    item: Any
    future: Future[Any] | asyncio.Future[Any]
    outcome: Any = None


class Writer:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[Job | None] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()

    def run(self, work: Callable[[], Result]) -> Result:
        """Runs one write and returns once it is committed."""
        handler: Handler[Callable[[], Result], Result] = _run_each
        return self.call(handler, work)

    def call(self, handler: Handler[Item, Result], item: Item) -> Result:
        if connection.vendor == "postgresql" and not connection.in_atomic_block:
            connection.close()  # back to the pool, which waiting threads would otherwise empty
        future: Future[Result] = Future()
        self._add(Job(handler, item, future))
        return future.result()

    def acall(self, handler: Handler[Item, Result], item: Item) -> asyncio.Future[Result]:
        future = asyncio.get_running_loop().create_future()
        self._add(Job(handler, item, future))
        return future

    def stop(self) -> None:
        """Commits what is waiting and closes the connection. The next job starts the thread again."""
        with self._starting:
            if self._thread:
                self._waiting.put(None)
                self._thread.join()
                self._thread = None

    def _add(self, job: Job) -> None:
        with self._starting:
            if not self._thread:
                self._thread = threading.Thread(target=self._serve, name="writer", daemon=True)
                self._thread.start()
            self._waiting.put(job)

    def _serve(self) -> None:
        stopping = False
        while not stopping:
            taken = [self._waiting.get()]
            while len(taken) < LARGEST_BATCH and not self._waiting.empty():
                taken.append(self._waiting.get())
            stopping = taken[-1] is None
            if jobs := [job for job in taken if job]:
                self._commit(jobs)
                _deliver(jobs)
        connection.close()

    def _commit(self, jobs: list[Job], tries: int = 3) -> None:
        began = time.monotonic()
        try:
            with changes.atomic(outermost=True):
                _handle(jobs)
        except (OperationalError, InterfaceError) as error:
            # The kept connection may have died, or we lost a deadlock: a fresh one settles which.
            connection.close()
            if tries > 1 and time.monotonic() - began < _RETRY_WITHIN_SECONDS:
                return self._commit(jobs, tries - 1)
            logger.error("Could not store %d writes: %s", len(jobs), error)
            FAILED_WRITES.inc(len(jobs))
            for job in jobs:
                job.outcome = unavailable()
        except Exception as error:
            if len(jobs) == 1:
                jobs[0].outcome = error
                return None
            # One bad job must not fail its neighbours.
            for job in jobs:
                self._commit([job])
        return None


def _handle(jobs: list[Job]) -> None:
    by_handler = defaultdict(list)
    for job in jobs:
        by_handler[job.handler].append(job)
    for handler, alike in by_handler.items():
        for job, outcome in zip(alike, handler([job.item for job in alike]), strict=True):
            job.outcome = outcome


def _run_each(works: list[Callable[[], Result]]) -> list[Result | Refusal]:
    outcomes: list[Result | Refusal] = []
    for work in works:
        try:
            with changes.atomic():
                outcomes.append(work())
        except Refusal as refusal:
            outcomes.append(refusal)
    return outcomes


def _deliver(jobs: list[Job]) -> None:
    by_loop = defaultdict(list)
    for job in jobs:
        by_loop[job.future.get_loop() if isinstance(job.future, asyncio.Future) else None].append(job)
    for loop, alike in by_loop.items():
        if loop is None:
            _resolve(alike)
        elif not loop.is_closed():
            loop.call_soon_threadsafe(_resolve, alike)  # one wake-up for the whole batch


def _resolve(jobs: list[Job]) -> None:
    for job in jobs:
        if job.future.cancelled():
            continue
        if isinstance(job.outcome, Exception):
            job.future.set_exception(job.outcome)
        else:
            job.future.set_result(job.outcome)


writer = Writer()
