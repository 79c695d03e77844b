"""Sees every SQL statement, and refuses at once a write that the writer's promises do not cover."""

import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db.backends.signals import connection_created
from django.db.models.signals import post_migrate, pre_migrate

_WRITE = re.compile(r'\s*(?:INSERT\s+(?:OR\s+\w+\s+)?INTO|UPDATE|DELETE\s+FROM)\s+"?((?:games|stats)_\w+)', re.I)


class UnguardedWrite(RuntimeError):
    """A fault in the calling code."""


class _Thread(threading.local):
    lifted = False
    save_batch: Callable[[], None] | None = None


_this = _Thread()


def install() -> None:
    connection_created.connect(_watch)
    pre_migrate.connect(lift)
    post_migrate.connect(restore)


def lift(**signal: Any) -> None:
    """On this thread, for code that has the database to itself or is the batch's own."""
    _this.lifted = True


def restore(**signal: Any) -> None:
    _this.lifted = False


@contextmanager
def lifted() -> Iterator[None]:
    before, _this.lifted = _this.lifted, True
    try:
        yield
    finally:
        _this.lifted = before


@contextmanager
def in_batch(save: Callable[[], None]) -> Iterator[None]:
    """Lets a job write any table but the games'. The batch is saved before each statement, so none reads stale rows."""
    _this.save_batch = save
    try:
        yield
    finally:
        _this.save_batch = None


def _watch(connection: Any, **signal: Any) -> None:
    if _check not in connection.execute_wrappers:
        connection.execute_wrappers.insert(0, _check)


def _check(execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
    if not _this.lifted:
        if write := _WRITE.match(sql):
            if not _this.save_batch:
                raise UnguardedWrite(f"{write[1]} may be written only by a job of games.store.writer")
            if write[1] == "games_game":
                raise UnguardedWrite("A game may be added, changed or deleted only through the job's batch")
        if _this.save_batch:
            _this.save_batch()
    return execute(sql, *rest)
