"""Takes the detours out of a winning line."""

from ..moves import FOUNDATION, SPACE
from .bits import compiled, inlined
from .state import COLUMNS, DOWN, Array, copy_state, make_move


@compiled
def remove_detours(start: Array, line: Array) -> Array:
    """Drops each move in turn, with whichever later ones that makes illegal, and keeps the result if it still wins."""
    line, kept, length, trial = line.copy(), line.copy(), len(line), start.copy()
    before = length + 1
    while length < before:
        before, index, state = length, 0, start.copy()
        while index < length:
            rest = -1
            if line[index] & 63 != FOUNDATION:  # A foundation move can never be dropped.
                copy_state(state, trial)
                rest = _replay(trial, line[index + 1 : length], kept)
            if rest < 0:
                make_move(state, line[index] >> 6, line[index] & 63)
                index += 1
                continue
            for offset in range(rest):
                line[index + offset] = kept[offset]
            length = index + rest
    return line[:length]


@inlined
def _replay(state: Array, line: Array, kept: Array) -> int:
    """Plays the moves that are still possible, and copies them to `kept`.

    Returns their number, or -1 if a foundation move has become impossible.
    """
    total = 0
    for move in line:
        if _is_unobstructed(state, move >> 6, move & 63):
            make_move(state, move >> 6, move & 63)
            kept[total] = move
            total += 1
        elif move & 63 == FOUNDATION:
            return -1
    return total


@inlined
def _is_unobstructed(state: Array, card: int, target: int) -> bool:
    """Whether a move is unobstructed. It comes from a legal line, so its suit and rank are not checked again."""
    wanted, lying_there = card if target == FOUNDATION else target, 0
    for other in range(52):
        lying_there += state[other] & (DOWN - 1) == wanted
    if state[card] >= DOWN or state[card] == target or lying_there >= (state[COLUMNS] if target == SPACE else 1):
        return False
    while target < SPACE and target != card:
        target = state[target] & (DOWN - 1)
    return target == SPACE or (target == FOUNDATION and wanted == card)
