"""One thread per process writes to the database, committing whatever is waiting in one transaction.

A commit costs far more than a move, so under load the cost is shared; and SQLite never sees two writers of ours.
"""

import asyncio
import logging
import os
import socket
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Collection
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.utils.translation import activate, get_language, override

from games.common.errors import is_outage, unavailable
from games.common.metrics import FAILED_WRITES
from games.common.queues import release_connection

from . import guard
from .batch import Batch

Result = TypeVar("Result")
Work = Callable[[Batch], Result]

LARGEST_BATCH = 250
_RETRY_WITHIN_SECONDS = 2  # a slower failure has already waited for the database
STUCK_SECONDS = 12  # longer than any wait for the database

logger = logging.getLogger(__name__)


@dataclass(slots=True, eq=False)
class Job:
    work: Work[Any]
    player_ids: Collection[int]
    game_ids: Collection[int]
    future: Future[Any] | asyncio.Future[Any]
    language: str = field(default_factory=get_language)  # its caller's, for any refusal
    outcome: Any = None


class Writer:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[Job | None] = SimpleQueue()
        self._thread: _Thread | None = None
        self._starting = threading.Lock()

    def run(self, work: Work[Result], *player_ids: int, games: Collection[int] = ()) -> Result:
        """Does the work with these players locked, and returns once it is committed. If it raises, it changed nothing.

        It may be run more than once. The `games` of all waiting jobs are loaded together.
        """
        if threading.current_thread() is self._thread:
            raise guard.UnguardedWrite("A job cannot wait for the writer that is running it")
        release_connection()
        return self.submit(work, *player_ids, games=games).result()

    def submit(self, work: Work[Result], *player_ids: int, games: Collection[int] = ()) -> Future[Result]:
        future: Future[Result] = Future()
        self._add(Job(work, player_ids, games, future))
        return future

    def arun(self, work: Work[Result], *player_ids: int, games: Collection[int] = ()) -> asyncio.Future[Result]:
        future = asyncio.get_running_loop().create_future()
        self._add(Job(work, player_ids, games, future))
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
                self._start()
            self._waiting.put(job)

    def _start(self) -> None:
        self._thread = _Thread(self._waiting)
        self._thread.start()
        threading.Thread(target=self._watch, args=[self._thread], name="writer's watch", daemon=True).start()

    def _watch(self, thread: "_Thread") -> None:
        """Replaces a thread that has died or is stuck. Its callers are told to send again, which is always safe."""
        while thread.is_alive() and not thread.is_stuck():
            thread.join(STUCK_SECONDS / 12)
        with self._starting:
            if self._thread is thread:
                logger.error("The writer %s, and is replaced", "is stuck" if thread.is_alive() else "has died")
                thread.abandon()
                self._start()


class _Thread(threading.Thread):
    def __init__(self, waiting: SimpleQueue[Job | None]) -> None:
        super().__init__(name="writer", daemon=True)
        self._waiting, self._began, self._abandoned = waiting, 0.0, False
        self._jobs: list[Job] = []
        self._later: list[Job] = []
        self._stopping = False

    def run(self) -> None:
        self._database = connections[DEFAULT_DB_ALIAS]
        while (self._later or not self._stopping) and not self._abandoned:
            jobs = self._next_jobs()
            self._began, self._jobs = time.monotonic(), jobs
            if self._jobs:
                _commit(self._jobs)
            jobs, self._jobs = self._jobs, []
            _deliver(jobs)
        connection.close()

    def _next_jobs(self) -> list[Job]:
        """Waits for some. Only one names no game: such a job, as a deal is, takes as long as twenty moves."""
        jobs: list[Job] = []
        while (
            not self._stopping and len(jobs) < LARGEST_BATCH and not ((jobs or self._later) and self._waiting.empty())
        ):
            if job := self._waiting.get():
                (jobs if job.game_ids else self._later).append(job)
            self._stopping = job is None
        return [*jobs, self._later.pop(0)] if self._later else jobs

    def is_stuck(self) -> bool:
        return bool(self._jobs) and time.monotonic() - self._began > STUCK_SECONDS

    def abandon(self) -> None:
        self._abandoned, jobs, self._jobs, self._later = True, self._jobs + self._later, [], []
        for job in jobs:
            job.work = _refuse  # if the thread wakes, it must not try them again
        _deliver(_failed([replace(job) for job in jobs]))
        # Its locks go with its connection.
        with suppress(Exception):
            if self._database.vendor == "sqlite":
                self._database.connection.close()
            else:
                socket.socket(fileno=os.dup(self._database.connection.fileno())).shutdown(socket.SHUT_RDWR)


def _refuse(batch: Batch) -> None:
    raise unavailable()


def _failed(jobs: list[Job]) -> list[Job]:
    FAILED_WRITES.inc(len(jobs))
    for job in jobs:
        with override(job.language):
            job.outcome = unavailable()
    return jobs


def _commit(jobs: list[Job], tries: int = 3) -> None:
    began, running, language = time.monotonic(), None, get_language()
    try:
        with transaction.atomic():
            batch = Batch({player_id for job in jobs for player_id in job.player_ids})
            batch.load({game_id for job in jobs for game_id in job.game_ids})
            with guard.in_batch(batch.save):
                for running in jobs:
                    if running.language != language:
                        activate(language := running.language)
                    running.outcome = running.work(batch)
            running = None
            with guard.lifted():
                batch.finish()
        batch.cache()
    except Exception as error:
        if outage := is_outage(error):
            connection.close()  # the kept connection may have died: a fresh one settles that
        if len(jobs) > 1 and (running or not outage):
            # One bad job must not fail its neighbours.
            at = jobs.index(running) if running else len(jobs) // 2
            for part in filter(None, (jobs[:at], jobs[at : at + 1], jobs[at + 1 :])):
                _commit(part)
        elif not outage:
            jobs[0].outcome = error
        elif tries > 1 and time.monotonic() - began < _RETRY_WITHIN_SECONDS:
            _commit(jobs, tries - 1)
        else:
            logger.error("Could not store %d writes: %s", len(jobs), error)
            _failed(jobs)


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
        if job.future.done():
            continue
        if isinstance(job.outcome, Exception):
            job.future.set_exception(job.outcome)
        else:
            job.future.set_result(job.outcome)


writer = Writer()
