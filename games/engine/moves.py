"""Moves and their notation: 9D-TD onto a card, KS-E into a space, AS-F to the foundation."""

import re
from typing import NamedTuple

from .cards import BY_NAME, NAMES
from .messages import Malformed, gettext_noop

SPACE, FOUNDATION = 52, 53
TARGET_NAMES = (*NAMES, "E", "F")

_TARGETS = {name: target for target, name in enumerate(TARGET_NAMES)}
_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0f")
_TYPED_MOVE = re.compile(r"([A2-9TJQK][CDHS])(?:->|[-–—>→])?([A2-9TJQK][CDHS]|E|F)")


class Move(NamedTuple):
    card: int
    target: int  # a card, SPACE or FOUNDATION

    def __str__(self) -> str:
        return f"{NAMES[self.card]}-{TARGET_NAMES[self.target]}"


def as_notation(text: str) -> str:
    """Normalises typed cards to the notation: upper case, T for 10, and letters for suit symbols."""
    return text.upper().translate(_SYMBOLS).replace("10", "T")


def parse_move(text: str) -> Move:
    match = _TYPED_MOVE.fullmatch(as_notation("".join(text.split())))
    if not match:
        raise Malformed(
            gettext_noop("Write a move like 9D-10D (onto a card), KS-E (into an empty column) or AS-F (foundation).")
        )
    return Move(BY_NAME[match[1]], _TARGETS[match[2]])
