"""Looks for a short win: breadth first, keeping only the states of each depth that seem nearest to a win."""

import numpy as np

from .bits import ALL, compiled
from .distance import Weights, change_by
from .pruning import worth_trying
from .seen import add_if_new, doubled, line_to, load_state, store_state
from .state import MOST_MOVES, STATE_WORDS, Array, make_move, summarise

# The distance comes to about four for each move still needed.
_WEIGHTS = Weights(card=4, misplaced=3, face_down=2, swap=1)
_DISTANCES = 64  # The number of distance buckets into which each depth's candidates are sorted.


@compiled
def beam(table: Array, start: Array, width: int, longest: int) -> Array:
    """A winning line of at most `longest` moves, or an empty one if it finds none."""
    states = np.empty((width * longest + 2, STATE_WORDS), np.int64)
    parents, moves_to = np.empty(len(states), np.int32), np.empty(len(states), np.int16)
    distances, slots = np.zeros(len(states), np.int16), np.zeros(2048, np.int64)
    state, below, moves = start.copy(), np.zeros(52, np.int64), np.empty(MOST_MOVES, np.int64)
    words = state.view(np.int64)
    # Candidate moves are encoded as parent * 4096 + move, and kept in one linked list per distance. The arrays have two
    # rows, for the current depth and the next.
    candidates, next_candidate = (
        np.empty((2, width * MOST_MOVES), np.int64),
        np.empty((2, width * MOST_MOVES), np.int32),
    )
    lists, origins = np.full((2, _DISTANCES), -1, np.int32), np.zeros(2, np.int64)

    store_state(words, states, 0)
    add_if_new(slots, states, 0)
    total = 1
    candidates[0, 0], next_candidate[0, 0], lists[0, 0] = -1, -1, 0
    for depth in range(longest + 1):
        now, then = depth & 1, ~depth & 1
        lists[then], kept, candidate_count = -1, 0, 0
        for rank in range(_DISTANCES):
            index = lists[now, rank]
            while index >= 0 and kept < width:
                candidate, index, node = candidates[now, index], next_candidate[now, index], total if depth else 0
                if depth:
                    if 2 * total > len(slots):
                        slots = doubled(slots)
                    load_state(states, candidate >> 12, words)
                    make_move(state, candidate >> 6 & 63, candidate & 63)
                    store_state(words, states, node)
                    if not add_if_new(slots, states, node):
                        continue
                    parents[node], moves_to[node], distances[node] = (
                        candidate >> 12,
                        candidate & 4095,
                        origins[now] + rank,
                    )
                    total += 1
                summary = summarise(state, below)
                if summary.home == ALL:
                    return line_to(node, parents, moves_to)
                if not kept:
                    origins[then] = distances[node] - _DISTANCES // 4
                kept += 1
                for choice in range(worth_trying(table, state, summary, below, moves)):
                    further = distances[node] + change_by(
                        _WEIGHTS, table, state, moves[choice] >> 6, moves[choice] & 63
                    )
                    place = min(further - origins[then], _DISTANCES - 1)
                    candidates[then, candidate_count], next_candidate[then, candidate_count] = (
                        node << 12 | moves[choice],
                        lists[then, place],
                    )
                    lists[then, place], candidate_count = candidate_count, candidate_count + 1
    return moves[:0]
