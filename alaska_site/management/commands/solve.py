import json
import os
import re
from argparse import ArgumentParser
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from typing import Any

from django.core.management import BaseCommand, CommandError

from alaska_site.console import progress_bar
from games.engine.confidence import wilson
from games.engine.deals import parse_number
from games.engine.levels import LEVELS, NORMAL
from games.engine.messages import Malformed
from games.engine.rules import ALASKA, VARIANTS, rules_for
from games.engine.verdicts import Solution


class Command(BaseCommand):
    help = "Says whether deals can be won, and how."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("deals", nargs="+", metavar="DEAL", help="a deal number, or a range such as 1-1000")
        parser.add_argument("--variant", default=ALASKA, choices=VARIANTS, type=str.lower)
        parser.add_argument(
            "--level", default=NORMAL, choices=LEVELS, type=str.lower, help="easy lets any card fill a space"
        )
        parser.add_argument("--jobs", default=os.cpu_count() or 1, type=int, help="threads (default: one per core)")
        parser.add_argument("--json", action="store_true", help='one {"deal", "verdict", "line"} per line')

    def handle(self, deals: list[str], variant: str, level: str, jobs: int, **options: Any) -> None:
        ranges = [parse_range(text) for text in deals]
        if not 1 <= jobs <= 256:
            raise CommandError("--jobs must be from 1 to 256.")
        total, verdicts = sum(each.stop - each.start for each in ranges), Counter[str]()

        def solve_all() -> None:
            from games.engine.solver.batch import solve_deals  # only now, so that --help and errors are instant

            for number, solution in solve_deals(rules_for(variant, level), chain(*ranges), jobs):
                verdicts[solution.verdict] += 1
                line = as_json(number, solution) if options["json"] else as_text(number, solution, total == 1)
                if self.stdout.isatty() and not bar.disable:
                    bar.console.out(line, highlight=False)  # above the bar
                else:
                    self.stdout.write(line)
                bar.advance(task)

        with progress_bar() as bar:
            task = bar.add_task("Solving", total=total)
            # Nothing interrupts a search, so this thread only waits, and is free for Ctrl-C.
            ThreadPoolExecutor(1).submit(solve_all).result()
        if total > 1:
            (self.stderr if options["json"] else self.stdout).write(summary(verdicts), style_func=str)


def parse_range(text: str) -> range:
    ends = re.split(r"-|–|\.\.", text)
    if "/" in text or len(ends) > 2:  # a link, or 100-976-7314
        ends = [text]
    try:
        first, last = parse_number(ends[0]), parse_number(ends[-1])
    except Malformed as error:
        raise CommandError(f"Cannot read {text!r}. {error} A range is written 1-1000.") from None
    if first > last:
        raise CommandError(f"The range {text!r} runs backwards. Write {last}-{first}.")
    return range(first, last + 1)


def as_json(number: int, solution: Solution) -> str:
    line = [str(step.move) for step in solution.line]
    return json.dumps({"deal": str(number), "verdict": solution.verdict, "line": line})


def as_text(number: int, solution: Solution, with_line: bool) -> str:
    if not solution.line:
        return f"{number}: {solution.verdict}"
    line = "\n" + " ".join(str(step.move) for step in solution.line) if with_line else ""
    return f"{number}: winnable in {len(solution.line)} moves{line}"


def summary(verdicts: Counter[str]) -> str:
    total, won, unknown = verdicts.total(), verdicts["winnable"], verdicts["unknown"]

    def share(count: int) -> str:
        low, high = wilson(count, total)
        return f"{count / total:.2%} (95% interval {low:.2%} to {high:.2%})"

    text = f"{total:,} deals: {won:,} winnable, {verdicts['lost']:,} lost, {unknown:,} unknown.\nWinnable: {share(won)}"
    return text + (f"\nCounting the unknown as winnable: {share(won + unknown)}" if unknown else "")
