from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from alaska_site.management.base import AlaskaCommand
from games.engine.cards import DECK
from games.engine.deal_text import parse_number
from games.engine.deals import deal
from games.engine.messages import Malformed
from games.engine.puzzle_text import write_puzzle
from games.engine.puzzles import without_peeking


class Command(AlaskaCommand):
    help = "Print the cards of a deal, in the format that `alaska solve --position` reads."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("number", nargs="+", metavar="NUMBER", help="a deal number, or a link to a deal")
        parser.add_argument("--hide", action="store_true", help="print each face-down card as ??")

    def handle(self, number: list[str], hide: bool, **options: Any) -> None:
        typed = " ".join(number)
        try:
            position = deal(parse_number(typed))
        except Malformed as error:
            raise CommandError(f"Cannot read {typed!r}. {error}") from None
        self.stdout.write(write_puzzle(without_peeking(position, known=() if hide else DECK)))
