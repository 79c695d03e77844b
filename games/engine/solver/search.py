"""Best-first search. It visits each state once, so running out of states proves that a position is lost."""

import numpy as np

from ..cards import KING
from ..moves import FOUNDATION, SPACE
from .bits import ALL, compiled, inlined
from .pruning import is_dead, safe_card
from .seen import MIX, doubled, remember
from .state import BASES, DOWN, MOST_MOVES, STATE_WORDS, Array, Survey, list_moves, make_move, survey

WON, LOST, UNDECIDED = 0, 1, 2

# The weights only order the search; no verdict rests on them.
_PER_FACE_DOWN, _PER_CARD, _PER_MISPLACED, _PER_SWAP = 6, 1, 4, 3
_START = 600  # the first state's distance: more than any state's cards can cost, so none is negative
_QUEUES = 1024


@compiled
def search(table: Array, start: Array, budget: int) -> tuple[int, Array, int]:
    """Returns the outcome, the winning moves if any, and how many states it met. A state takes 80 to 100 bytes."""
    states = np.empty((budget + MOST_MOVES + 1, STATE_WORDS), np.int64)  # untouched pages cost nothing
    parents = np.empty(len(states), np.int32)
    moves_to = np.empty(len(states), np.int16)
    distances = np.empty(len(states), np.int16)
    queued_after = np.empty(len(states), np.int32)
    queues = np.full(_QUEUES, -1, np.int32)  # last in, first out, for each rank
    slots = np.zeros(1024, np.int64)
    visits = np.zeros(1 << 14, np.int32)
    state, below, moves = start.copy(), np.zeros(52, np.int64), np.empty(MOST_MOVES, np.int64)
    words = state.view(np.int64)

    for word in range(STATE_WORDS):
        states[0, word] = words[word]
    remember(slots, states, 0)
    queued_after[0], distances[0], queues[0] = -1, _START, 0
    best, total = 0, 1
    while best < _QUEUES:
        node = queues[best]
        if node < 0:
            best += 1
            continue
        queues[best] = queued_after[node]
        for word in range(STATE_WORDS):
            words[word] = states[node, word]
        seen = survey(state, below)
        if seen.home == ALL:
            return WON, _line_to(node, parents, moves_to), total
        if total >= budget:
            return UNDECIDED, moves[:0], total
        choices = _choose(table, state, seen, below, moves)
        if 2 * (total + choices) > len(slots):
            slots = doubled(slots)
        visits[_bucket(seen.down)] += 1
        for choice in range(choices):
            card, target = moves[choice] >> 6, moves[choice] & 63
            make_move(state, card, target)
            for word in range(STATE_WORDS):
                states[total, word] = words[word]
                words[word] = states[node, word]
            if not remember(slots, states, total):
                continue
            down = seen.down & ~(1 << state[card])
            distance = distances[node] + _change(card, state[card] & (DOWN - 1), target, down != seen.down)
            if _is_swap(table, card, state[card], target):
                distance = min(distance + _PER_SWAP, _QUEUES)
            rank = min(distance + _staleness(visits, down), _QUEUES - 1)
            parents[total], moves_to[total], distances[total] = node, moves[choice], distance
            queued_after[total], queues[rank] = queues[rank], total
            best = min(best, rank)
            total += 1
    return LOST, moves[:0], total


@inlined
def _choose(table: Array, state: Array, seen: Survey, below: Array, moves: Array) -> int:
    safe = safe_card(table, state, seen)
    if safe >= 0:
        moves[0] = safe << 6 | FOUNDATION
        return 1
    return 0 if is_dead(table, state, seen, below) else list_moves(table, seen, below, moves)


@inlined
def _change(card: int, source: int, target: int, turns: bool) -> int:
    """How much further from a win a move seems to take the position."""
    return _cost(card, target) - _cost(card, source) - _PER_FACE_DOWN * turns


@inlined
def _is_swap(table: Array, card: int, source: int, target: int) -> bool:
    """Whether a card only moves between two bases of one rank, which seldom matters and doubles the states."""
    return max(source, target) < SPACE and source % 13 == target % 13 and table[BASES, card] >> source & 1 == 1


@inlined
def _cost(card: int, under: int) -> int:
    if under == FOUNDATION:
        return 0
    in_place = under == SPACE or (card % 13 != KING and under % 13 == card % 13 + 1)
    return _PER_CARD if in_place else _PER_CARD + _PER_MISPLACED


@inlined
def _bucket(down: int) -> int:
    return down * MIX >> 50 & (1 << 14) - 1


@inlined
def _staleness(visits: Array, down: int) -> int:
    """A set of face-down cards that has been met often is probably a dead end: turn others first."""
    return int(8 * np.log2(1 + visits[_bucket(down)] / 8)) if down else 0


@compiled
def _line_to(node: int, parents: Array, moves_to: Array) -> Array:
    length, each = 0, node
    while each:
        length, each = length + 1, parents[each]
    line = np.empty(length, np.int64)
    for index in range(length - 1, -1, -1):
        line[index], node = moves_to[node], parents[node]
    return line
