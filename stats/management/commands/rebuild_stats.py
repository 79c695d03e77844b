import gc
from argparse import ArgumentParser
from collections import Counter
from itertools import islice
from typing import Any

from django.core.management import BaseCommand, CommandError

from alaska_site.console import prepare_database, progress_bar, taking_turns
from games.models import Game
from games.writer import writer
from stats.recount import PASSES, corrections
from stats.sums import Sums

_ROWS_AT_ONCE = 1000  # so that players' moves do not wait


class Command(BaseCommand):
    help = "Recomputes the statistics from the games. People can play meanwhile."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--check", action="store_true", help="change nothing, and exit with 1 on a difference")

    def handle(self, check: bool, **options: Any) -> None:
        prepare_database()
        gc.set_threshold(200_000)  # it makes millions of small rows, and no cycles
        wrong = Counter[str]()
        # Two at once would each make the same corrections.
        with taking_turns("rebuild"), progress_bar() as bar:
            task = bar.add_task("Recounting", total=PASSES * Game.objects.count())
            found = corrections(lambda games: bar.advance(task, games))
            while shares := list(islice(found, _ROWS_AT_ONCE)):
                wrong.update(table.__name__ for table, _, _ in shares)
                if not check:
                    sums = Sums()
                    sums.add(shares)
                    writer.run(sums.store)
        rows = ", ".join(f"{count:,} in {table}" for table, count in wrong.items())
        if wrong and check:
            raise CommandError(f"Rows that differ from a recount: {rows}. Run `alaska rebuild_stats` to correct them.")
        self.stdout.write(f"Rows corrected: {rows}." if wrong else "The statistics match the games.")
