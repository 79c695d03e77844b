"""What the commands share."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection
from filelock import FileLock
from rich.console import Console
from rich.progress import Progress


def progress_bar() -> Progress:
    """On standard error, and only in a terminal."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)


@contextmanager
def taking_turns(job: str) -> Iterator[None]:
    """Only one process of the site does this job at a time, on whichever machine."""
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / f"{job}.lock"):
            yield
        return
    with closing(connection.copy()) as own, own.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(0, hashtext(%s))", [job])  # two keys: one alone is a player's
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(0, hashtext(%s))", [job])


def prepare_database() -> None:
    """So that a command works before `serve` has ever run."""
    if connection.vendor == "sqlite" and sqlite3.sqlite_version_info < (3, 33):  # for UPDATE … FROM
        raise SystemExit(
            f"This Python has SQLite {sqlite3.sqlite_version}, and the site needs 3.33 or later. "
            "Use one that brings its own: uv run --managed-python alaska serve"
        )
    try:
        with taking_turns("migrate"):
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise SystemExit(f"Cannot prepare the database: {' '.join(str(error).split())}") from None
