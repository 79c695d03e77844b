"""What the commands share."""

from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError
from filelock import FileLock
from rich.console import Console
from rich.progress import Progress


def progress_bar() -> Progress:
    """On standard error, and only in a terminal."""
    console = Console(stderr=True)
    return Progress(console=console, transient=True, redirect_stdout=False, disable=not console.is_terminal)


def prepare_database() -> None:
    """So that a command works before `serve` has ever run."""
    try:
        with FileLock(settings.DATA_DIR / "start.lock"):
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise SystemExit(f"Cannot prepare the database: {' '.join(str(error).split())}") from None
