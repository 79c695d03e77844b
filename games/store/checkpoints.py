"""Decides which SQLite connection may checkpoint, that is, copy the write-ahead log (WAL) into the database file.

SQLite before 3.51.3 has the "WAL-reset bug" (https://sqlite.org/wal.html#walresetbug). It can corrupt a database if one
checkpoint starts after another has copied the whole log, while a different connection commits and so resets the log.

Automatic checkpoints are therefore off in settings.py, and a connection turns them on only while it holds a file lock.
An automatic checkpoint follows the connection's own commit. With the lock held, no other checkpoint can have copied
that commit, so the log cannot be reset. SQLite also checkpoints when the last connection closes, which is safe.
"""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress

from django.conf import settings
from django.db import connection
from filelock import FileLock

_LOG_PAGES = 1000  # A commit checkpoints when the log has this many pages. This is SQLite's default.
_INTERVAL_SECONDS = 0.1

_last_allowed = 0.0


@contextmanager
def allowed() -> Iterator[None]:
    """Lets this thread's commits checkpoint, unless another connection has the lock. It never waits."""
    with ExitStack() as stack:
        if connection.vendor == "sqlite":
            with suppress(OSError):  # This includes filelock's Timeout. A later commit will do the checkpoint.
                stack.enter_context(FileLock(settings.DATA_DIR / "checkpoint.lock", blocking=False))
                connection.ensure_connection()
                stack.callback(_set_threshold, connection.connection, 0)
                _set_threshold(connection.connection, _LOG_PAGES)
        yield


def allowed_if_due() -> AbstractContextManager[None]:
    """Does the same as `allowed`, but only a few times a second, because locking for every commit would slow moves."""
    global _last_allowed
    if time.monotonic() - _last_allowed < _INTERVAL_SECONDS:
        return nullcontext()
    _last_allowed = time.monotonic()
    return allowed()


def _set_threshold(database: sqlite3.Connection, pages: int) -> None:
    with suppress(sqlite3.ProgrammingError):  # A failed commit may have closed the connection.
        database.execute(f"PRAGMA wal_autocheckpoint={pages}").fetchall()
