"""The writer: one thread per process that commits all waiting jobs in one transaction (group commit).

A commit costs far more than a move, so batching spreads that cost under load. It also means that a process never
competes with itself for SQLite's write lock.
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
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field, replace
from queue import SimpleQueue
from typing import Any, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections, transaction
from django.utils.translation import activate, get_language, override

from games.common.errors import is_outage, unavailable
from games.common.metrics import FAILED_WRITES
from games.common.queues import release_connection

from . import checkpoints, guard
from .batch import Batch

Result = TypeVar("Result")
Work = Callable[[Batch], Result]

LARGEST_BATCH = 250
_RETRY_WITHIN_SECONDS = 2  # A slower failure was a timeout, and is not retried.
STUCK_SECONDS = 12  # This is longer than any database timeout.

logger = logging.getLogger(__name__)


@dataclass(slots=True, eq=False)
class Job:
    work: Work[Any]
    player_ids: Collection[int]
    game_ids: Collection[int]
    future: Future[Any] | asyncio.Future[Any]
    language: str = field(default_factory=get_language)  # Error messages use the caller's language.
    outcome: Any = None


class Writer:
    def __init__(self) -> None:
        self._waiting: SimpleQueue[Job | None] = SimpleQueue()
        self._thread: _Thread | None = None
        self._starting = threading.Lock()

    def run(self, work: Work[Result], *player_ids: int, games: Collection[int] = ()) -> Result:
        """Runs `work` with these players locked, and returns its result after the commit.

        If it raises, its changes are rolled back. It may run more than once, because a failed batch is retried. List
        the games that it needs in `games`, so that the whole batch loads them together.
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
        threading.Thread(target=self._watchdog, args=[self._thread], name="writer's watch", daemon=True).start()

    def _watchdog(self, thread: "_Thread") -> None:
        """Replaces a writer thread that has died or is stuck. Its jobs fail with `unavailable`, which clients retry."""
        while thread.is_alive() and not thread.is_stuck():
            thread.join(STUCK_SECONDS / 12)
        with self._starting:
            if self._thread is thread:
                logger.error(
                    "The database writer thread %s. Starting a new one", "is stuck" if thread.is_alive() else "has died"
                )
                thread.abandon()
                self._start()


class _Thread(threading.Thread):
    def __init__(self, waiting: SimpleQueue[Job | None]) -> None:
        super().__init__(name="writer", daemon=True)
        self._waiting, self._began, self._abandoned = waiting, 0.0, False
        self._jobs: list[Job] = []
        self._slow_jobs: list[Job] = []
        self._stopping = False

    def run(self) -> None:
        self._database = connections[DEFAULT_DB_ALIAS]
        while (self._slow_jobs or not self._stopping) and not self._abandoned:
            jobs = self._next_jobs()
            self._began, self._jobs = time.monotonic(), jobs
            if self._jobs:
                _commit(self._jobs)
            jobs, self._jobs = self._jobs, []
            _deliver(jobs)
        connection.close()

    def _next_jobs(self) -> list[Job]:
        """Blocks until there is a job, and returns the next batch.

        A job that lists no game, such as dealing one, takes as long as twenty moves. A batch therefore includes at most
        one of those, so that they do not delay moves.
        """
        jobs: list[Job] = []
        while (
            not self._stopping
            and len(jobs) < LARGEST_BATCH
            and not ((jobs or self._slow_jobs) and self._waiting.empty())
        ):
            if job := self._waiting.get():
                (jobs if job.game_ids else self._slow_jobs).append(job)
            self._stopping = job is None
        return [*jobs, self._slow_jobs.pop(0)] if self._slow_jobs else jobs

    def is_stuck(self) -> bool:
        return bool(self._jobs) and time.monotonic() - self._began > STUCK_SECONDS

    def abandon(self) -> None:
        self._abandoned, jobs, self._jobs, self._slow_jobs = True, self._jobs + self._slow_jobs, [], []
        for job in jobs:
            job.work = _refuse  # If the stuck thread resumes, it must not run these jobs again.
        _deliver(_failed([replace(job) for job in jobs]))
        # Closing the stuck thread's connection releases its database locks.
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
        with ExitStack() as until_committed, transaction.atomic():
            batch = Batch({player_id for job in jobs for player_id in job.player_ids})
            batch.load({game_id for job in jobs for game_id in job.game_ids})
            with guard.in_batch(batch.save):
                for running in jobs:
                    if running.language != language:
                        activate(language := running.language)
                    running.outcome = running.work(batch)
            running = None
            with guard.disabled():
                batch.finish()
            until_committed.enter_context(checkpoints.allowed_if_due())
        batch.cache()
    except Exception as error:
        if outage := is_outage(error):
            connection.close()  # The connection may be dead, so the retry opens a new one.
        if len(jobs) > 1 and (running or not outage):
            # The batch is split and retried, so that one failing job does not fail the others.
            at = jobs.index(running) if running else len(jobs) // 2
            for part in filter(None, (jobs[:at], jobs[at : at + 1], jobs[at + 1 :])):
                _commit(part)
        elif not outage:
            jobs[0].outcome = error
        elif tries > 1 and time.monotonic() - began < _RETRY_WITHIN_SECONDS:
            _commit(jobs, tries - 1)
        else:
            logger.error("Could not save %d changes to the database: %s", len(jobs), error)
            _failed(jobs)


def _deliver(jobs: list[Job]) -> None:
    by_loop = defaultdict(list)
    for job in jobs:
        by_loop[job.future.get_loop() if isinstance(job.future, asyncio.Future) else None].append(job)
    for loop, loop_jobs in by_loop.items():
        if loop is None:
            _resolve(loop_jobs)
        elif not loop.is_closed():
            loop.call_soon_threadsafe(_resolve, loop_jobs)  # one wake-up for the whole batch


def _resolve(jobs: list[Job]) -> None:
    for job in jobs:
        if job.future.done():
            continue
        if isinstance(job.outcome, Exception):
            job.future.set_exception(job.outcome)
        else:
            job.future.set_result(job.outcome)


writer = Writer()
