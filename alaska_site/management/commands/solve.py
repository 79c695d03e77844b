import json
import re
import sys
from argparse import ArgumentParser
from collections import Counter
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext
from itertools import chain
from pathlib import Path
from typing import Any, TypeVar

from django.conf import settings
from django.core.management import CommandError

from alaska_site.console import progress_bar, working
from alaska_site.management.base import AlaskaCommand
from games.common.translation import translate_message
from games.engine.confidence import wilson
from games.engine.deal_text import parse_number
from games.engine.levels import LEVELS, NORMAL
from games.engine.messages import Malformed
from games.engine.position import Step
from games.engine.puzzle_text import LONGEST_TEXT, parse_puzzle
from games.engine.puzzles import Puzzle
from games.engine.rules import ALASKA, VARIANTS, Rules, rules_for
from games.engine.verdicts import Analysis, Grade, Solution

Result = TypeVar("Result")


class Command(AlaskaCommand):
    help = "Find out whether a deal or a position can be won, and print the winning moves."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("deals", nargs="*", metavar="DEAL", help="a deal number, or a range such as 1-1000")
        parser.add_argument(
            "--position",
            metavar="FILE",
            help="a position in the format of `alaska deal`, with ?? for unknown cards; - reads standard input",
        )
        parser.add_argument("--shortest", action="store_true", help="search a little longer for a win with fewer moves")
        parser.add_argument("--grade", action="store_true", help="also print how difficult each deal is")
        parser.add_argument(
            "--variant", default=ALASKA, choices=VARIANTS, type=str.lower, help="the game (default: alaska)"
        )
        parser.add_argument(
            "--level",
            default=NORMAL,
            choices=LEVELS,
            type=str.lower,
            help="on easy, any card can go in an empty column, not only a King (default: normal)",
        )
        parser.add_argument(
            "--jobs", default=min(settings.CORES, 256), type=int, help="how many threads to use (default: one per core)"
        )
        parser.add_argument("--json", action="store_true", help="print each result as one line of JSON")

    def handle(self, deals: list[str], position: str | None, variant: str, level: str, **options: Any) -> None:
        if bool(deals) == (position is not None):
            raise CommandError("Give either deal numbers, as in `alaska solve 1-100`, or --position FILE.")
        if options["grade"] and position is not None:
            raise CommandError("--grade works only with deal numbers, not with --position.")
        if position is None:
            self.solve_deals(rules_for(variant, level), [parse_range(text) for text in deals], **options)
        else:
            self.analyse(rules_for(variant, level), read_puzzle(position), **options)

    def analyse(self, rules: Rules, puzzle: Puzzle, shortest: bool, **options: Any) -> None:
        from games.engine.solver import analysis, batch, solve

        solver = batch.solve_shortest if shortest else solve.solve
        with working("Solving"):
            found = interruptibly(lambda: analysis.analyse(rules, puzzle, solver, batch.BUDGET))
        self.stdout.write(json.dumps(found.as_json()) if options["json"] else describe(found, puzzle, shortest))

    def solve_deals(self, rules: Rules, ranges: list[range], jobs: int, shortest: bool, **options: Any) -> None:
        if not 1 <= jobs <= 256:
            raise CommandError("--jobs must be from 1 to 256.")
        total, verdicts = sum(each.stop - each.start for each in ranges), Counter[str]()

        def solve_all() -> None:
            # The solver is imported late, so that --help and argument errors do not wait for it to load.
            from games.engine.solver.batch import solve_deals

            for number, solution, grade in solve_deals(rules, chain(*ranges), jobs, shortest, options["grade"]):
                verdicts[solution.verdict] += 1
                line = (
                    as_json(number, solution, grade)
                    if options["json"]
                    else f"{number}: {as_text(solution, total == 1, shortest)}{grade_text(grade)}"
                )
                if self.stdout.isatty() and not bar.disable:
                    bar.console.out(line, highlight=False)  # above the bar
                else:
                    self.stdout.write(line)
                bar.advance(task)

        with progress_bar() as bar:
            task = bar.add_task("Solving", total=total)
            interruptibly(solve_all)
        if total > 1:
            (self.stderr if options["json"] else self.stdout).write(summary(verdicts), style_func=str)


def interruptibly(work: Callable[[], Result]) -> Result:
    """Runs the work on another thread. Compiled code cannot be interrupted, so this thread stays free for Ctrl-C."""
    running = ThreadPoolExecutor(1).submit(work)
    while not running.done():
        wait([running], 0.1)  # This polls, because a signal delivered to another thread would not end the wait.
    return running.result()


def parse_range(text: str) -> range:
    ends = re.split(r"-|–|\.\.", text)
    if "/" in text or len(ends) > 2:  # a link, or 100-976-7314
        ends = [text]
    try:
        first, last = parse_number(ends[0]), parse_number(ends[-1])
    except Malformed as error:
        raise CommandError(f"Cannot read {text!r}. {error} Write a range like this: 1-1000.") from None
    if first > last:
        raise CommandError(f"The range {text!r} is backwards. Write {last}-{first}.")
    return range(first, last + 1)


def as_json(number: int, solution: Solution, grade: Grade | None) -> str:
    line = [str(step.move) for step in solution.line]
    graded = {"grade": grade._asdict()} if grade else {}
    return json.dumps({"deal": str(number), "verdict": solution.verdict, "line": line, **graded})


def grade_text(grade: Grade | None) -> str:
    if not grade:
        return ""
    return (
        f"\n  Model player's win rate: {grade.win_rate:.0%}. Level: {' or '.join(grade.levels) or 'none'}. "
        f"Fair: {'yes' if grade.fair else 'no'}. Win chance: {grade.chance:.0%}."
    )


def as_text(found: Solution | Analysis, with_line: bool, shortest: bool) -> str:
    if not found.line:
        return found.verdict
    text = f"winnable in {len(found.line)} move{'s' * (len(found.line) > 1)}{' (the shortest found)' * shortest}"
    return f"{text}\n{written(found.line)}" if with_line else text


def written(line: list[Step]) -> str:
    return " ".join(str(step.move) for step in line)


def describe(found: Analysis, puzzle: Puzzle, shortest: bool) -> str:
    if not puzzle.unseen:
        return as_text(found, True, shortest)
    if not found.layouts:
        return "lost: no sequence of moves can turn over a card"
    chance = "" if found.chance is None else f"chance {found.chance:.0%}, "
    odds = f"{found.verdict}: {chance}odds {found.odds:.0%} (arrangements of the unknown cards tried: {found.layouts})"
    return f"{odds}\nBest moves to turn over the next card: {written(found.line) or 'none found'}"


def read_puzzle(name: str) -> Puzzle:
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).expanduser().open("rb") as file:
            return parse_puzzle(file.read(4 * LONGEST_TEXT + 1).decode())
    except OSError as error:
        raise CommandError(f"Cannot read {name}: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise CommandError(f"Cannot read {name}: save it as plain text in UTF-8.") from None
    except Malformed as error:
        raise CommandError(translate_message(error.message)) from None


def summary(verdicts: Counter[str]) -> str:
    total, won, unknown = verdicts.total(), verdicts["winnable"], verdicts["unknown"]

    def percentage(count: int) -> str:
        low, high = wilson(count, total)
        return f"{count / total:.2%} (95% interval {low:.2%} to {high:.2%})"

    text = f"{total:,} deals: {won:,} winnable, {verdicts['lost']:,} lost, {unknown:,} unknown."
    text += f"\nWinnable: {percentage(won)}"
    return text + (f"\nIf the unknown deals are winnable too: {percentage(won + unknown)}" if unknown else "")
