"""A position with the line that led to it, and any undone steps beyond it."""

from collections.abc import Iterable
from functools import cache, reduce
from typing import NamedTuple

from .legal import clearing, step_for
from .messages import Illegal, gettext_noop
from .moves import Move
from .position import Position, Step
from .rules import Rules

STEP_BYTES = 3
SLIP_MOVES = 2


def pack_steps(steps: Iterable[Step]) -> bytes:
    return b"".join(
        bytes((step.card, step.target, step.source << 4 | step.destination << 1 | step.turned)) for step in steps
    )


def unpack_steps(line: bytes) -> list[Step]:
    return [*map(_step, line[0::3], line[1::3], line[2::3])]


@cache  # There are few distinct steps, and a long line repeats them.
def _step(card: int, target: int, route: int) -> Step:
    return Step(card, target, route >> 4, route >> 1 & 7, bool(route & 1))


class History(NamedTuple):
    position: Position
    line: bytes = b""  # The steps are packed into bytes, so that a move stays fast in a long game.
    depth: int = 0  # how many steps of the line are played; Redo brings the rest
    kept: bytes = b""  # the line that Restart set aside

    @property
    def undone(self) -> int:
        return len(self.line) // STEP_BYTES - self.depth

    def steps(self, start: int, stop: int) -> list[Step]:
        return unpack_steps(self.line[start * STEP_BYTES : stop * STEP_BYTES])

    def play(self, rules: Rules, move: Move, space: int | None = None) -> "History":
        """Plays a move. If only foundation moves are then needed to win, it plays those too."""
        step = step_for(rules, self.position, move, space)
        moved = self.extend([step])
        finish = clearing(moved.position)
        return moved.extend(finish) if finish else moved

    def play_line(self, rules: Rules, moves: Iterable[Move]) -> "History":
        """Plays the moves in order, and ignores any that remain once the game is won."""
        history = self
        for move in moves:
            if not history.position.won:
                history = history.play(rules, move)
        return history

    def extend(self, steps: list[Step]) -> "History":
        """The steps must be legal here. They replace whatever was undone."""
        line = self.line[: self.depth * STEP_BYTES] + pack_steps(steps)
        return History(reduce(Position.after, steps, self.position), line, self.depth + len(steps), self.kept)

    def undo(self, count: int = 1) -> "History":
        if count > self.depth:
            raise Illegal(gettext_noop("There are not that many moves to undo.") if self.depth else _AT_START)
        steps = self.steps(self.depth - count, self.depth)
        return History(
            reduce(Position.before, reversed(steps), self.position), self.line, self.depth - count, self.kept
        )

    def redo(self, count: int = 1) -> "History":
        if count > self.undone:
            raise Illegal(gettext_noop("There are not that many moves to redo.") if self.undone else _AT_END)
        steps = self.steps(self.depth, self.depth + count)
        return History(reduce(Position.after, steps, self.position), self.line, self.depth + count, self.kept)

    def at(self, depth: int) -> "History":
        return self.undo(self.depth - depth) if depth <= self.depth else self.redo(depth - self.depth)

    def restart(self) -> "History":
        """Goes back to the deal, and saves the played line in `kept` so that `recall` can restore it.

        A longer saved line is not overwritten by a prefix of itself, or by a line of at most SLIP_MOVES moves.
        """
        played = self.line[: self.depth * STEP_BYTES]
        adds_little = self.depth <= SLIP_MOVES or self.kept.startswith(played)
        kept = max(played, self.kept, key=len) if adds_little else played
        return self.undo(self.depth or 1)._replace(kept=kept)

    @property
    def just_restarted(self) -> bool:
        """Whether so little has been played since Restart that a review or replay should show the saved line."""
        return self.depth <= SLIP_MOVES and len(self.kept) > self.depth * STEP_BYTES

    def as_played(self) -> "History":
        return self.recall() if self.just_restarted else self

    def recall(self) -> "History":
        """Swaps the current line with the one that Restart saved, so a second recall undoes the first."""
        if not self.kept:
            raise Illegal(gettext_noop("There are no earlier moves to restore."))
        played = self.line[: self.depth * STEP_BYTES]
        if self.line.startswith(self.kept):  # Moving along the current line keeps its later steps for Redo.
            return self.at(len(self.kept) // STEP_BYTES)._replace(kept=played)
        return self.at(0).extend(unpack_steps(self.kept))._replace(kept=played or self.line)


_AT_START = gettext_noop("There is nothing to undo.")
_AT_END = gettext_noop("There is nothing to redo.")
