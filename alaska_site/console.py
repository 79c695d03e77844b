"""Helpers for the management commands."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from filelock import FileLock
from rich.console import Console
from rich.progress import Progress


def progress_bar(hidden: bool = False) -> Progress:
    """Returns a progress bar on standard error, which is shown only in a terminal."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, redirect_stdout=False, disable=hidden or not console.is_terminal)


@contextmanager
def working(description: str) -> Iterator[None]:
    """Shows a moving bar during work of unknown length. Print nothing inside it."""
    with progress_bar() as bar:
        bar.add_task(description, total=None)
        yield


@contextmanager
def site_lock(job: str) -> Iterator[None]:
    """Holds a named lock across all of the site's processes, on any machine."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / f"{job}.lock"):
            yield
        return
    with closing(connection.copy()) as own, own.cursor() as cursor:
        # The two-key form cannot collide with the writer's player locks, which use one key.
        cursor.execute("SELECT pg_advisory_lock(0, hashtext(%s))", [job])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(0, hashtext(%s))", [job])


def prepare_database() -> None:
    """Applies the migrations, so that a command works before `serve` has ever run."""
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < (3, 33):  # for UPDATE … FROM
        raise SystemExit(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the site needs 3.33 or later. "
            "Use a Python that includes a newer SQLite: uv run --managed-python alaska serve"
        )
    try:
        with site_lock("migrate"):
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise SystemExit(f"Cannot prepare the database: {' '.join(str(error).split())}") from None
