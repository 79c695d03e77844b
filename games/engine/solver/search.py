"""Best-first search. It visits each state once, so running out of states proves that a position is lost."""

import numpy as np

from ..moves import FOUNDATION
from .bits import ALL, compiled, inlined, lowest
from .distance import Weights, change_by
from .pruning import coming_loose, is_dead, safe_card, worth_trying
from .seen import add_if_new, doubled, line_to, load_state, store_state
from .state import LOOSE, MOST_MOVES, STATE_WORDS, UNLIMITED, Array, Summary, make_move, summarise

WON, LOST, UNDECIDED = 0, 1, 2

_WEIGHTS = Weights(card=1, misplaced=4, face_down=6, swap=3)
_START, _QUEUES = 600, 1024  # Distances start high enough that no sequence of moves can make one negative.
# An early mistake can lead to millions of states that all look close to a win. So after this many new states, the
# search restarts from the oldest state that it has not expanded.
_ROUND = 1000
_DONE = -2


@compiled
def search(table: Array, start: Array, budget: int, turning_will_do: bool) -> tuple[int, Array, int]:
    """Returns the outcome, the winning moves if any, and how many states it met. A state takes 80 to 100 bytes.

    With `turning_will_do`, a position with every card face up counts as won, unless it is plainly dead.
    """
    # Memory pages are allocated only when they are first written.
    states = np.empty((budget + MOST_MOVES + 2, STATE_WORDS), np.int64)
    parents = np.empty(len(states), np.int32)
    moves_to = np.empty(len(states), np.int16)
    distances = np.empty(len(states), np.int16)
    queued_after = np.empty(len(states), np.int32)  # The next node in the same queue, or _DONE once expanded.
    queues = np.full(_QUEUES, -1, np.int32)  # The head of a last-in, first-out queue for each distance.
    slots = np.zeros(2048, np.int64)
    state, below, moves = start.copy(), np.zeros(52, np.int64), np.empty(MOST_MOVES, np.int64)
    words = state.view(np.int64)

    store_state(words, states, 0)
    add_if_new(slots, states, 0)
    queued_after[0], distances[0] = -1, _START
    best, total, queued, oldest, round_ends = _QUEUES, 1, 0, 0, _ROUND
    while True:
        if total >= round_ends:
            queues[:], queued = -1, 0
        if queued:
            while queues[best] < 0:
                best += 1
            node, queued = queues[best], queued - 1
            queues[best] = queued_after[node]
        else:
            while oldest < total and queued_after[oldest] == _DONE:
                oldest += 1
            if oldest == total:
                return LOST, moves[:0], total
            node, best, round_ends = oldest, _QUEUES, total + _ROUND
        queued_after[node] = _DONE
        load_state(states, node, words)
        summary, distance, source = summarise(state, below), int(distances[node]), node
        if 2 * (total + MOST_MOVES + 1) > len(slots):
            slots = doubled(slots)
        if table[UNLIMITED, 0]:
            settled, change = _settle(table, state, summary, below)
            if settled != summary:
                store_state(words, states, total)
                if not add_if_new(slots, states, total):
                    continue
                summary, distance, source, queued_after[total] = settled, distance + change, total, _DONE
                total += 1
        if summary.home == ALL or (turning_will_do and not summary.down and not is_dead(table, state, summary, below)):
            return WON, line_to(node, parents, moves_to), total
        if total >= budget:
            return UNDECIDED, moves[:0], total
        for choice in range(worth_trying(table, state, summary, below, moves)):
            card, target = moves[choice] >> 6, moves[choice] & 63
            further = min(distance + change_by(_WEIGHTS, table, state, card, target), _QUEUES - 1)
            make_move(state, card, target)
            store_state(words, states, total)
            load_state(states, source, words)
            if add_if_new(slots, states, total):
                parents[total], moves_to[total], distances[total] = node, moves[choice], further
                queued_after[total], queues[further] = queues[further], total
                best, total, queued = min(best, further), total + 1, queued + 1


@inlined
def _settle(table: Array, state: Array, summary: Summary, below: Array) -> tuple[Summary, int]:
    """Makes every move of a relaxed game that costs nothing. Returns the new summary, and the change in distance."""
    change = 0
    while True:
        cards, target = coming_loose(table, summary, below), LOOSE
        if not cards:
            safe = safe_card(table, state, summary)
            if safe < 0:
                return summary, change
            cards, target = 1 << safe, FOUNDATION
        while cards:
            change += change_by(_WEIGHTS, table, state, lowest(cards), target)
            make_move(state, lowest(cards), target)
            cards &= cards - 1
        summary = summarise(state, below)
