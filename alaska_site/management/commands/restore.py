import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from alaska_site import database_lock
from alaska_site.console import working
from alaska_site.management.base import AlaskaCommand
from alaska_site.releases import known_migrations
from games.services import backups, database_files
from games.services.database_files import PARTIAL_PREFIX, BackupError, applied_migrations, companions, reporting


class Command(AlaskaCommand):
    help = "Replace the SQLite database with a backup, and keep a copy of the old database. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the backup to restore; the file is not changed")

    def handle(self, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site uses PostgreSQL. Restore it with pg_restore.")
        file, database = file.expanduser(), backups.live_database().resolve()
        try:
            with reporting(f"Cannot restore {file}"), database_lock.exclusive(), backups.locked():
                with working("Checking the backup"):
                    _check(file, database)
                with tempfile.TemporaryDirectory(dir=database.parent, prefix=PARTIAL_PREFIX) as folder:
                    with working("Copying"):
                        database_files.copy_pages(file, restored := Path(folder, "copy"))
                    if database.exists():
                        with working("Saving the old database"):
                            kept = _keep(database)
                        self.stdout.write(
                            f"Saved the old database as {kept}. The site deletes it within {backups.days_kept()} days."
                        )
                    # SQLite would apply a leftover log of the old database to the restored one, and corrupt it.
                    for companion in companions(database):
                        companion.unlink(missing_ok=True)
                    database_files.move(restored, database)
        except BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Restored {file}. You can now start the site.")


def _check(file: Path, database: Path) -> None:
    if not file.is_file():
        raise BackupError(f"There is no file at {file}.")
    if database.exists() and file.samefile(database):
        raise BackupError(f"{file} is the site's live database. Choose a backup file instead.")
    file.open("rb").close()  # SQLite's error would not say that the cause is a missing permission.
    with reporting(f"{file} is damaged, or is not a backup"):
        database_files.check(file)
    if not (applied := applied_migrations(file)):
        raise BackupError(f"{file} is not a backup of Alaska Solitaire.")
    if not applied <= known_migrations():
        raise BackupError(f"{file} is from a newer release. Install that release to restore it.")


def _keep(database: Path) -> Path:
    """Copies the database into the backups folder as it is, whether or not it is damaged."""
    kept = backups.new_path("replaced")
    try:
        # Leaving WAL mode moves the log into the database. It fails if any other program has the database open,
        # which detects a server of a release that does not take our lock.
        with closing(sqlite3.connect(database, timeout=0.5)) as old:
            old.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
            raise BackupError("Another program has the database open. Stop it first.") from None
    database_files.copy_bytes(database, kept)
    return kept
