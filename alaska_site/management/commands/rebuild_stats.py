import gc
from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from alaska_site.console import prepare_database, progress_bar, site_lock
from alaska_site.management.base import AlaskaCommand
from games.models import Game
from stats.tallies.recount import PASSES, recount


class Command(AlaskaCommand):
    help = "Recalculate the statistics from the stored games. The site can keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--check", action="store_true", help="change nothing, and exit with status 1 if a row is wrong"
        )

    def handle(self, check: bool, **options: Any) -> None:
        prepare_database()
        # A recount makes millions of tuples and no cycles, so collecting is wasted time.
        gc.set_threshold(200_000)
        # Without the lock, two runs at the same time would apply each correction twice.
        with site_lock("rebuild"), progress_bar() as bar:
            task = bar.add_task("Recounting", total=len(PASSES) * Game.objects.count())
            wrong = recount(correct=not check, advance=lambda games: bar.advance(task, games))
        rows = ", ".join(f"{count:,} in {table}" for table, count in wrong.items())
        if wrong and check:
            raise CommandError(f"Some statistics rows are wrong: {rows}. Run `alaska rebuild_stats` to fix them.")
        self.stdout.write(f"Rows corrected: {rows}." if wrong else "The statistics match the games.")
