from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from alaska_site.console import prepare_database, progress_bar
from games.models import Game


class Command(BaseCommand):
    help = "Fills a trial site with simulated games, so that its dashboard has something to show."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=1500, help="(default: 1500)")
        parser.add_argument("--days", type=int, default=60, help="spread over this many, up to today (default: 60)")

    def handle(self, games: int, days: int, **options: Any) -> None:
        if not (1 <= games <= 1_000_000 and 1 <= days <= 1000):
            raise CommandError("--games must be from 1 to 1,000,000, and --days from 1 to 1,000.")
        prepare_database()
        if Game.objects.filter(player__simulated=False, day__isnull=False).exists():
            raise CommandError(
                "This database holds real games, and simulated ones would spoil its figures. "
                "Set ALASKA_DATA_DIR to a new folder (and unset DATABASE_URL) for a trial site."
            )
        from stats.simulation import Simulation  # only now, as it loads the solver

        with progress_bar() as bar:
            for _ in bar.track(Simulation().run(games, days), total=games, description="Simulating"):
                pass
        self.stdout.write(f"Stored {games:,} simulated games. See them at /admin/dashboard/.")
