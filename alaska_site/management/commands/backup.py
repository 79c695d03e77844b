import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError, connection


class Command(BaseCommand):
    help = "Copies the SQLite database as it is at one moment. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="where to put the copy; it must not exist yet")

    def handle(self, file: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("This site is on PostgreSQL. Back it up with pg_dump.")
        if not Path(database := connection.settings_dict["NAME"]).exists():
            raise CommandError(f"There is no database at {database}. Is ALASKA_DATA_DIR the one that `serve` uses?")
        if (file := file.expanduser()).exists():
            raise CommandError(f"{file} exists already. Name a new file.")
        try:
            # The copy is renamed only when complete, so that a failure leaves no partial backup.
            with tempfile.TemporaryDirectory(dir=file.parent) as folder, connection.cursor() as cursor:
                copy = Path(folder, "copy")
                copy.touch(mode=0o600)
                cursor.execute("VACUUM INTO %s", [str(copy)])
                with copy.open("r+b") as written:
                    os.fsync(written.fileno())
                copy.rename(file)
        except (OSError, DatabaseError) as error:
            raise CommandError(f"Cannot write {file}: {getattr(error, 'strerror', error)}.") from None
        self.stdout.write(f"Copied the site to {file} ({file.stat().st_size / 1e6:,.1f} MB).")
