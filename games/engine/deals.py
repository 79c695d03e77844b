"""Numbered deals. A number gives the same cards as that game number in PySolFC, and always will."""

import random
import re
import secrets
import unicodedata

from .cards import BY_NAME, RANKS
from .messages import Malformed, gettext_noop
from .position import Position

LAST_DEAL = 10**20 - 1
FACE_DOWN = 21  # in a fresh deal
_FIRST_MERSENNE_DEAL = 32000
_ROW_STARTS = (1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 0)

_LINK = re.compile(r"/deal/([^/?#]+)")
_GROUPED = re.compile(r"[0-9]+|[0-9]{1,3}([ ,.'’_])[0-9]{3}(?:\1[0-9]{3})*|[0-9]{1,2}(?:,[0-9]{2})+,[0-9]{3}")


def deal(number: int) -> Position:
    deck = _shuffled(number)
    columns = [bytearray() for _ in range(7)]
    for start in _ROW_STARTS:
        for column in columns[start:]:
            column.append(deck.pop())
    return Position(tuple(map(bytes, columns)), down=bytes(range(7)), foundations=bytes(4))


def _shuffled(number: int) -> list[int]:
    if number < _FIRST_MERSENNE_DEAL:
        deck = [BY_NAME[rank + suit] for rank in RANKS for suit in "CDHS"]
        picks, state = [], number
        for size in range(52, 1, -1):
            state = (214013 * state + 2531011) % 2**31
            picks.append((state >> 16) % size)
    else:
        deck = [BY_NAME[rank + suit] for suit in "CSHD" for rank in RANKS]
        generator = random.Random(number)
        picks = [int(generator.random() * size) for size in range(52, 1, -1)]
    for last, pick in zip(range(51, 0, -1), picks, strict=True):
        deck[last], deck[pick] = deck[pick], deck[last]
    return deck


def random_number(digits: int) -> int:
    """A deal number of exactly this length, which nobody can predict."""
    return 10 ** (digits - 1) + secrets.randbelow(9 * 10 ** (digits - 1))


def parse_number(text: str) -> int:
    """Reads a deal number as people type or paste it: 1234, #1,234, 1 234 or a link to the deal."""
    text = unicodedata.normalize("NFKC", text)
    if link := _LINK.search(text):
        text = link[1]
    text = " ".join(text.lower().split()).removeprefix("deal").lstrip("# ")
    if not _GROUPED.fullmatch(text):
        raise Malformed(gettext_noop("A deal number is one whole number, such as 1234 or 1,234."))
    digits = re.sub(r"\D", "", text).lstrip("0")
    if not 1 <= len(digits) <= len(str(LAST_DEAL)):
        raise Malformed(gettext_noop("Deal numbers start at 1 and have at most 20 digits."))
    return int(digits)
