"""Reads, checks and copies SQLite files, without Django's connection."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

PARTIAL_PREFIX = ".partial-backup-"


class BackupError(Exception):
    """A file could not be copied or used. The message is written for the site's owner."""


def read_only(file: Path) -> closing[sqlite3.Connection]:
    """Opens a connection that can neither write nor checkpoint.

    SQLite before 3.51.3 can corrupt a database in WAL mode when two connections do those at the same moment.
    """
    return closing(sqlite3.connect(f"{file.absolute().as_uri()}?mode=ro", uri=True, timeout=10))


def companions(database: Path) -> list[Path]:
    """Returns the paths of the files that SQLite may keep beside a database."""
    return [Path(f"{database}-{suffix}") for suffix in ("wal", "shm", "journal")]


def applied_migrations(file: Path) -> set[tuple[str, str]]:
    """Returns the app and name of each, or nothing if the file is unreadable or is not one of this product's."""
    try:
        with read_only(file) as database:
            # Any Django project has a table of migrations, so one of our own tables is required too.
            database.execute("SELECT 1 FROM games_pooldeal LIMIT 1")
            return set(database.execute("SELECT app, name FROM django_migrations"))
    except sqlite3.Error:
        return set()


def check(file: Path) -> None:
    """Raises sqlite3.DatabaseError if the file is damaged."""
    with read_only(file) as database:
        # The check looks every row up in every index, which is slow with the default cache of 2 MB.
        database.execute("PRAGMA cache_size=-32000")  # in kilobytes
        (result,) = database.execute("PRAGMA integrity_check(1)").fetchone()
    if result != "ok":
        raise sqlite3.DatabaseError(" ".join(result.split()))


def copy(source: Path, target: Path, spare_bytes: int = 0) -> None:
    """Writes a consistent, checked copy that only its owner can read. A failure leaves `target` as it was."""
    with reporting(f"Cannot copy {source} to {target}"), read_only(source) as database:
        (size,) = database.execute(
            "SELECT (page_count - freelist_count) * page_size "
            "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        ).fetchone()
        with _writing(target, size + spare_bytes) as partial:
            database.execute("VACUUM INTO ?", [str(partial)])
            check(partial)


def copy_pages(source: Path, target: Path) -> None:
    """Copies a database without rebuilding it, so the copy of a checked database needs no check of its own."""
    with (
        read_only(source) as database,
        _writing(target, source.stat().st_size) as partial,
        closing(sqlite3.connect(partial)) as written,
    ):
        database.backup(written)


def copy_bytes(source: Path, target: Path) -> None:
    """Copies a database that nobody has open, with its companions. It works on a damaged one too."""
    for file, name in zip((source, *companions(source)), (target, *companions(target)), strict=True):
        if file.exists():
            with _writing(name, file.stat().st_size) as partial:
                shutil.copyfile(file, partial)


@contextmanager
def _writing(target: Path, needed_bytes: int) -> Iterator[Path]:
    """Yields an empty private file to fill. It replaces `target` once it is complete and on the disk."""
    if (free := shutil.disk_usage(target.parent).free) < needed_bytes:
        raise BackupError(
            f"Cannot write {target}: it needs {needed_bytes / 1e6:,.0f} MB of free disk space, "
            f"but only {free / 1e6:,.0f} MB is free."
        )
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=PARTIAL_PREFIX) as folder:
        partial = Path(folder, "copy")
        partial.touch(mode=0o600)
        yield partial
        with partial.open("r+b") as written:
            os.fsync(written.fileno())
        move(partial, target)


def move(source: Path, target: Path) -> None:
    """Replaces `target` atomically, in a way that survives a power cut."""
    source.replace(target)
    if os.name == "posix":  # Windows cannot open a folder.
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


@contextmanager
def reporting(failure: str) -> Iterator[None]:
    """Turns an error of the disk or of SQLite into a BackupError that begins with `failure`."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise BackupError(f"{failure}: {getattr(error, 'strerror', None) or error}.") from error
