"""Numbered deals. A number gives the same cards as that game number in PySolFC, and always will."""

import random
import secrets

from .cards import BY_NAME, RANKS
from .position import Position

LAST_DEAL = 10**20 - 1
FACE_DOWN = 21  # in a fresh deal
FIRST_MERSENNE_DEAL = 32000
_ROW_STARTS = (1, 2, 3, 4, 5, 6, 1, 1, 1, 1, 0)


def deal(number: int) -> Position:
    deck = _shuffled(number)
    columns = [bytearray() for _ in range(7)]
    for start in _ROW_STARTS:
        for column in columns[start:]:
            column.append(deck.pop())
    return Position(tuple(map(bytes, columns)), down=bytes(range(7)), foundations=bytes(4))


def _shuffled(number: int) -> list[int]:
    if number < FIRST_MERSENNE_DEAL:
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
