"""Looks for a short win: breadth first, keeping only the states of each depth that seem nearest to a win."""

import numpy as np

from .bits import ALL, compiled
from .distance import Weights, change_by
from .pruning import worth_trying
from .seen import doubled, line_to, load, remember, store
from .state import MOST_MOVES, STATE_WORDS, Array, make_move, survey

_WEIGHTS = Weights(card=4, misplaced=3, face_down=2, swap=1)  # about four for each move still to be made
_DISTANCES = 64  # of one depth's states, counted from the nearest


@compiled
def beam(table: Array, start: Array, width: int, longest: int) -> Array:
    """A winning line of at most `longest` moves, or an empty one if it finds none."""
    states = np.empty((width * longest + 2, STATE_WORDS), np.int64)
    parents, moves_to = np.empty(len(states), np.int32), np.empty(len(states), np.int16)
    distances, slots = np.zeros(len(states), np.int16), np.zeros(2048, np.int64)
    state, below, moves = start.copy(), np.zeros(52, np.int64), np.empty(MOST_MOVES, np.int64)
    words = state.view(np.int64)
    # The moves on offer from the depth before, as parent * 4096 + move, in a list for each distance.
    offers, offered_after = np.empty((2, width * MOST_MOVES), np.int64), np.empty((2, width * MOST_MOVES), np.int32)
    lists, origins = np.full((2, _DISTANCES), -1, np.int32), np.zeros(2, np.int64)

    store(words, states, 0)
    remember(slots, states, 0)
    total = 1
    offers[0, 0], offered_after[0, 0], lists[0, 0] = -1, -1, 0
    for depth in range(longest + 1):
        now, then = depth & 1, ~depth & 1
        lists[then], kept, offered = -1, 0, 0
        for rank in range(_DISTANCES):
            index = lists[now, rank]
            while index >= 0 and kept < width:
                offer, index, node = offers[now, index], offered_after[now, index], total if depth else 0
                if depth:
                    if 2 * total > len(slots):
                        slots = doubled(slots)
                    load(states, offer >> 12, words)
                    make_move(state, offer >> 6 & 63, offer & 63)
                    store(words, states, node)
                    if not remember(slots, states, node):
                        continue
                    parents[node], moves_to[node], distances[node] = offer >> 12, offer & 4095, origins[now] + rank
                    total += 1
                seen = survey(state, below)
                if seen.home == ALL:
                    return line_to(node, parents, moves_to)
                if not kept:
                    origins[then] = distances[node] - _DISTANCES // 4
                kept += 1
                for choice in range(worth_trying(table, state, seen, below, moves)):
                    further = distances[node] + change_by(
                        _WEIGHTS, table, state, moves[choice] >> 6, moves[choice] & 63
                    )
                    place = min(further - origins[then], _DISTANCES - 1)
                    offers[then, offered], offered_after[then, offered] = node << 12 | moves[choice], lists[then, place]
                    lists[then, place], offered = offered, offered + 1
    return moves[:0]
