from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError
from django.db import connection

from alaska_site.console import prepare_database, progress_bar, working
from alaska_site.management.base import AlaskaCommand
from games.players.lifecycle import begin_trial, end_trial


class Command(AlaskaCommand):
    help = "Fill an empty site with simulated games, so that you can try the dashboard."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=1500, help="how many games to simulate (default: 1500)")
        parser.add_argument("--days", type=int, default=60, help="how many days they cover, up to today (default: 60)")
        parser.add_argument("--clear", action="store_true", help="delete the simulated games, so that people can play")

    def handle(self, games: int, days: int, clear: bool, **options: Any) -> None:
        if not (1 <= games <= 1_000_000 and 1 <= days <= 1000):
            raise CommandError("--games must be from 1 to 1,000,000, and --days from 1 to 1,000.")
        prepare_database()
        if clear:
            self.clear()
            return
        if not begin_trial():
            raise CommandError(
                "This database has real games or players, and simulated games would distort its statistics. "
                "To make a separate demo site, set ALASKA_DATA_DIR to a new folder and unset DATABASE_URL."
            )
        from stats.simulation import Simulation  # This is imported late because loading the solver is slow.

        with progress_bar() as bar:
            for _ in bar.track(Simulation().run(games, days), total=games, description="Simulating"):
                pass
        self.stdout.write(f"Stored {games:,} simulated games. See them at /admin/dashboard/.")
        self.stdout.write("Nobody can play on this site until you run: alaska simulate --clear")

    def clear(self) -> None:
        with working("Deleting"):
            deleted = end_trial()
        if deleted:
            self.stdout.write(f"Deleted {deleted:,} simulated players and their games. People can now play.")
            self.stdout.write("Any changes that you made to the difficulty of a level are kept.")
        else:
            self.stdout.write(
                f"There are no simulated games in {connection.settings_dict['NAME']}. "
                "If you meant another site, set ALASKA_DATA_DIR or DATABASE_URL to that site's value."
            )
