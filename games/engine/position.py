"""Where the cards lie, and how one step changes that. It knows no rules."""

from typing import NamedTuple, Self

from .cards import suit
from .moves import FOUNDATION, Move

_COLUMN_BREAK = b"\xff"


class Step(NamedTuple):
    """A move as it was played, with all that is needed to take it back."""

    card: int
    target: int
    source: int  # the column it left
    destination: int  # the column it reached; unused for a foundation
    turned: bool

    @property
    def move(self) -> Move:
        return Move(self.card, self.target)


class Position(NamedTuple):
    columns: tuple[bytes, ...]  # deepest card first
    down: bytes  # how many cards of each column lie face down
    foundations: bytes  # how many cards of each suit are home

    def pack(self) -> bytes:
        return self.down + self.foundations + _COLUMN_BREAK.join(self.columns)

    @classmethod
    def unpack(cls, packed: bytes) -> Self:
        return cls(tuple(packed[11:].split(_COLUMN_BREAK)), packed[:7], packed[7:11])

    @property
    def won(self) -> bool:
        return not any(self.columns)

    def face_up(self) -> dict[int, int]:
        """The column of each face-up card."""
        return {card: index for index, column in enumerate(self.columns) for card in column[self.down[index] :]}

    def after(self, step: Step) -> "Position":
        columns, down, foundations = list(self.columns), self.down, self.foundations
        columns[step.source], moved = _cut(columns[step.source], step.card)
        if step.target == FOUNDATION:
            foundations = _changed(foundations, suit(step.card), 1)
        else:
            columns[step.destination] += moved
        if step.turned:
            down = _changed(down, step.source, -1)
        return Position(tuple(columns), down, foundations)

    def before(self, step: Step) -> "Position":
        columns, down, foundations = list(self.columns), self.down, self.foundations
        if step.target == FOUNDATION:
            foundations, moved = _changed(foundations, suit(step.card), -1), bytes([step.card])
        else:
            columns[step.destination], moved = _cut(columns[step.destination], step.card)
        columns[step.source] += moved
        if step.turned:
            down = _changed(down, step.source, 1)
        return Position(tuple(columns), down, foundations)


def _cut(column: bytes, card: int) -> tuple[bytes, bytes]:
    row = column.index(card)
    return column[:row], column[row:]


def _changed(counts: bytes, index: int, change: int) -> bytes:
    changed = bytearray(counts)
    changed[index] += change
    return bytes(changed)


def cards_home(packed: bytes) -> int:
    """Counts the cards on the foundations of a packed position, without unpacking its columns."""
    return sum(bytes(packed[7:11]))
