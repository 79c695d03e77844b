"""The one function that hides cards: all that a player may know about a position."""

from functools import cache
from typing import TypedDict

from .cards import NAMES, SUITS
from .legal import legal_moves
from .moves import Move
from .position import Position
from .rules import Rules

_name, _written = NAMES.__getitem__, cache(Move.__str__)  # a view is made for every move


class Column(TypedDict):
    down: int
    up: list[str]


class Layout(TypedDict):
    columns: list[Column]
    foundations: dict[str, int]


class Table(Layout):
    legal: list[str]
    taps: dict[str, str]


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


def neighbours(rules: Rules) -> dict[str, str]:
    """For each card, those that it fits on and those that fit on it, so that the page needs no rules of its own."""
    return {
        name: " ".join(NAMES[other] for other in sorted({*rules.bases[card], *rules.guests[card]}))
        for card, name in enumerate(NAMES)
    }
