"""A lock that any number of servers and commands can share, but that a restore needs to itself.

It is SQLite's own lock on an empty file, because that works on every platform and ends when its process does.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import cache

from django.conf import settings

from games.services.database_files import BackupError


@cache
def share_until_exit() -> sqlite3.Connection:
    """The cache keeps the connection open, and so keeps the lock."""
    lock = _connect()
    try:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master").fetchall()
    except sqlite3.OperationalError:
        lock.close()
        raise SystemExit("A backup is being restored. Try again when `alaska restore` has finished.") from None
    return lock


@contextmanager
def exclusive() -> Iterator[None]:
    with closing(_connect()) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise BackupError("The site is running, or another command is using the database. Stop it first.") from None
        yield


def _connect() -> sqlite3.Connection:
    return sqlite3.connect(settings.DATA_DIR / "database.lock", timeout=0.5, check_same_thread=False)
