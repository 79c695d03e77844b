"""Takes the detours out of a winning line."""

import numpy as np

from ..moves import FOUNDATION
from .bits import ALL, compiled, inlined
from .state import MOST_MOVES, Array, list_moves, make_move, survey


@compiled
def tidy(table: Array, start: Array, line: Array) -> Array:
    """Drops each move in turn, with whichever later ones that makes illegal, and keeps the result if it still wins."""
    below, moves = np.zeros(52, np.int64), np.empty(MOST_MOVES, np.int64)
    line, kept, length = line.copy(), line.copy(), len(line)
    before = length + 1
    while length < before:
        before, index, state = length, 0, start.copy()
        while index < length:
            rest = _replay(table, state.copy(), line[index + 1 : length], kept, below, moves)
            if rest < 0:
                make_move(state, line[index] >> 6, line[index] & 63)
                index += 1
                continue
            for offset in range(rest):
                line[index + offset] = kept[offset]
            length = index + rest
    return line[:length]


@inlined
def _replay(table: Array, state: Array, line: Array, kept: Array, below: Array, moves: Array) -> int:
    """Plays the legal moves of a line into `kept`. Returns how many, or -1 if they do not win."""
    total = 0
    for move in line:
        legal = False
        for choice in range(list_moves(table, survey(state, below), below, moves)):
            legal |= moves[choice] == move
        if legal:
            make_move(state, move >> 6, move & 63)
            kept[total] = move
            total += 1
        else:
            if move & 63 == FOUNDATION:  # each card has one way home in a line
                return -1
    return total if survey(state, below).home == ALL else -1
