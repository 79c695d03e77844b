"""The one module that hides cards: all that a player may know about a position."""

from collections import Counter
from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from typing import TypedDict

from .cards import NAMES, SUITS
from .legal import legal_moves
from .moves import Move
from .position import Position, Step
from .rules import Rules

# These are cached for speed, because a view is built after every move.
_name, _written = NAMES.__getitem__, cache(Move.__str__)


class Column(TypedDict):
    down: int
    up: list[str]


class Layout(TypedDict):
    columns: list[Column]
    foundations: dict[str, int]


class Table(Layout):
    legal: list[str]
    taps: dict[str, str]


class RulesTable(TypedDict):
    """The rules as data, for the browser's own move validation."""

    guests: dict[str, list[str]]  # for each card, those that may lie on it
    spaces: list[str]  # those that may enter a space


def layout_of(position: Position) -> Layout:
    return {
        "columns": [
            {"down": down, "up": [*map(_name, column[down:])]}
            for column, down in zip(position.columns, position.down, strict=True)
        ],
        "foundations": dict(zip(SUITS, position.foundations, strict=True)),
    }


def visible(rules: Rules, position: Position) -> Table:
    legal = [*map(_written, legal_moves(rules, position))]
    return {
        **layout_of(position),
        "legal": legal,
        # Legal moves come in tap order, so each card's first is its tap.
        "taps": {move[:2]: move for move in reversed(legal)},
    }


def rules_table(rules: Rules) -> RulesTable:
    return {
        "guests": {name: [*map(_name, rules.guests[card])] for card, name in enumerate(NAMES)},
        "spaces": [*map(_name, rules.enters_space)],
    }


def cards_seen(start: Position, *lines: Iterable[Step]) -> list[list[str | None]]:
    """A deal's columns, with None for each card that none of the lines has turned."""
    turned = reduce(or_, (Counter(step.source for step in line if step.turned) for line in lines))
    down = [count - turned[index] for index, count in enumerate(start.down)]
    return [
        [*[None] * hidden, *map(_name, column[hidden:])] for column, hidden in zip(start.columns, down, strict=True)
    ]


def all_cards(start: Position) -> list[list[str | None]]:
    """Returns every card of a deal. Use it only when the deal number is shown, which reveals them anyway."""
    return [[*map(_name, column)] for column in start.columns]
