import gc
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from alaska_site.console import prepare_database, progress_bar, site_lock
from games.models import Game
from stats.tallies.recount import PASSES, recount


class Command(BaseCommand):
    help = "Recomputes the statistics from the games. People can play meanwhile."
    requires_system_checks = []  # The checks would import every view, which is slow.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing, and exit with 1 on a difference")

    def handle(self, check: bool, **options: Any) -> None:
        prepare_database()
        # A recount makes millions of tuples and no cycles, so collecting is wasted time.
        gc.set_threshold(200_000)
        # Two at once would each make the same corrections.
        with site_lock("rebuild"), progress_bar() as bar:
            task = bar.add_task("Recounting", total=len(PASSES) * Game.objects.count())
            wrong = recount(correct=not check, advance=lambda games: bar.advance(task, games))
        rows = ", ".join(f"{count:,} in {table}" for table, count in wrong.items())
        if wrong and check:
            raise CommandError(f"Rows that differ from a recount: {rows}. Run `alaska rebuild_stats` to correct them.")
        self.stdout.write(f"Rows corrected: {rows}." if wrong else "The statistics match the games.")
