import json
from contextlib import closing
from typing import Any

from django.core.management import CommandError
from django.db import DatabaseError, connection

from alaska_site.console import progress_bar
from alaska_site.management.base import AlaskaCommand
from games.selectors.public_games import public_rows, publishable
from games.services import backups


class Command(AlaskaCommand):
    help = (
        "Print every played game as a line of JSON, with nothing that identifies a player. The site can keep running."
    )

    def handle(self, **options: Any) -> None:
        if connection.vendor == "sqlite" and not (database := backups.live_database()).exists():
            raise CommandError(f"There is no database at {database}. Set ALASKA_DATA_DIR to the site's data folder.")
        games = publishable()
        try:
            # The rows are closed here so that, after a closed pipe, their cursor does not outlive the connection.
            with progress_bar(hidden=self.stdout.isatty()) as bar, closing(public_rows(games)) as rows:
                task = bar.add_task("Exporting", total=None if bar.disable else games.count())
                for row in rows:
                    self.stdout.write(json.dumps(row))
                    bar.advance(task)
        except DatabaseError as error:
            cause = str(error).partition("\n")[0]
            raise CommandError(
                f"Cannot read the games: {cause}. If you have just upgraded, run `alaska migrate`."
            ) from None
