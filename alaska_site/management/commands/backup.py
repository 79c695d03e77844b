from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import CommandError
from django.db import connection

from alaska_site.console import working
from alaska_site.management.base import AlaskaCommand
from games.services import backups, database_files
from games.services.database_files import BackupError, applied_migrations, companions, reporting


class Command(AlaskaCommand):
    help = "Back up the SQLite database to a file. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="the file to write; an earlier backup with that name is replaced")

    def handle(self, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site uses PostgreSQL. Back it up with pg_dump.")
        if not (database := backups.live_database().resolve()).exists():
            raise CommandError(f"There is no database at {database}. Set ALASKA_DATA_DIR to the site's data folder.")
        try:
            with reporting(f"Cannot write {file}"):
                file = file.expanduser().resolve()
                if file in companions(database) or (file.exists() and file.samefile(database)):
                    raise CommandError(f"{file} is part of the site's live database. Choose another file name.")
                if file.exists() and not _is_backup(file):
                    raise CommandError(f"{file} already exists and is not a backup. Choose another file name.")
                on_same_disk = file.parent.stat().st_dev == database.stat().st_dev
            with working("Copying"):
                database_files.copy(database, file, backups.SPARE_BYTES if on_same_disk else 0)
        except BackupError as error:
            raise CommandError(error) from None
        self.stdout.write(f"Backed up the database to {file} ({file.stat().st_size / 1e6:,.1f} MB).")


def _is_backup(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as opened:
        # Byte 18 of the header is 2 in WAL mode, which another site's live database uses and a backup never does.
        return opened.read(19)[18:] == b"\x01" and bool(applied_migrations(file))
