"""Checks every SQL statement, and raises if it writes a game or statistics table without going through the writer."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate

_WRITE = re.compile(r'\s*(?:INSERT\s+(?:OR\s+\w+\s+)?INTO|UPDATE|DELETE\s+FROM)\s+"?((?:games|stats)_\w+)', re.I)


class UnguardedWrite(RuntimeError):
    """A write bypassed the writer or its locks. This is always a bug in the calling code."""


class _Thread(threading.local):
    disabled = False
    save_batch: Callable[[], None] | None = None


_local = _Thread()


def install() -> None:
    connection_created.connect(_add_wrapper)
    pre_migrate.connect(disable)
    post_migrate.connect(enable)


def disable(**signal: Any) -> None:
    """Turns the check off on this thread, for migrations and other code that has the database to itself."""
    _local.disabled = True


def enable(**signal: Any) -> None:
    _local.disabled = False


@contextmanager
def disabled() -> Iterator[None]:
    before, _local.disabled = _local.disabled, True
    try:
        yield
    finally:
        _local.disabled = before


@contextmanager
def in_batch(save: Callable[[], None]) -> Iterator[None]:
    """Lets a job write any table except Game's. The batch is saved before each statement, so none reads stale rows."""
    _local.save_batch = save
    try:
        yield
    finally:
        _local.save_batch = None


def _add_wrapper(connection: Any, **signal: Any) -> None:
    if _check not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _check)


def _check(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if not _local.disabled:
        if write := _WRITE.match(sql):
            if not _local.save_batch:
                raise UnguardedWrite(f"{write[1]} may be written only by a job of games.store.writer")
            if write[1] == "games_game":
                raise UnguardedWrite("A game may be added, changed or deleted only through the job's batch")
        if _local.save_batch:
            _local.save_batch()
    return execute(sql, *rest)
