"""Best-first search. It visits each state once, so running out of states proves that a position is lost."""

import numpy as np

from ..moves import FOUNDATION
from .bits import ALL, compiled, inlined, lowest
from .distance import Weights, change_by
from .pruning import coming_loose, is_dead, safe_card, worth_trying
from .seen import doubled, line_to, load, remember, store
from .state import LOOSE, MOST_MOVES, ROOMY, STATE_WORDS, Array, Survey, make_move, survey

WON, LOST, UNDECIDED = 0, 1, 2

_WEIGHTS = Weights(card=1, misplaced=4, face_down=6, swap=3)
_START, _QUEUES = 600, 1024  # the first state's distance is more than any state's cards can cost, so none is negative
# An early mistake can leave millions of states that all look near a win. So after this many new states, the search
# sets out again from the oldest state that it has yet to look into.
_ROUND = 1000
_DONE = -2


@compiled
def search(table: Array, start: Array, budget: int, turning_will_do: bool) -> tuple[int, Array, int]:
    """Returns the outcome, the winning moves if any, and how many states it met. A state takes 80 to 100 bytes.

    With `turning_will_do`, a position with every card face up counts as won, unless it is plainly dead.
    """
    states = np.empty((budget + MOST_MOVES + 2, STATE_WORDS), np.int64)  # untouched pages cost nothing
    parents = np.empty(len(states), np.int32)
    moves_to = np.empty(len(states), np.int16)
    distances = np.empty(len(states), np.int16)
    queued_after = np.empty(len(states), np.int32)  # or _DONE
    queues = np.full(_QUEUES, -1, np.int32)  # last in, first out, for each distance
    slots = np.zeros(2048, np.int64)
    state, below, moves = start.copy(), np.zeros(52, np.int64), np.empty(MOST_MOVES, np.int64)
    words = state.view(np.int64)

    store(words, states, 0)
    remember(slots, states, 0)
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
        load(states, node, words)
        seen, distance, source = survey(state, below), int(distances[node]), node
        if 2 * (total + MOST_MOVES + 1) > len(slots):
            slots = doubled(slots)
        if table[ROOMY, 0]:
            settled, change = _settle(table, state, seen, below)
            if settled != seen:
                store(words, states, total)
                if not remember(slots, states, total):
                    continue
                seen, distance, source, queued_after[total] = settled, distance + change, total, _DONE
                total += 1
        if seen.home == ALL or (turning_will_do and not seen.down and not is_dead(table, state, seen, below)):
            return WON, line_to(node, parents, moves_to), total
        if total >= budget:
            return UNDECIDED, moves[:0], total
        for choice in range(worth_trying(table, state, seen, below, moves)):
            card, target = moves[choice] >> 6, moves[choice] & 63
            further = min(distance + change_by(_WEIGHTS, table, state, card, target), _QUEUES - 1)
            make_move(state, card, target)
            store(words, states, total)
            load(states, source, words)
            if remember(slots, states, total):
                parents[total], moves_to[total], distances[total] = node, moves[choice], further
                queued_after[total], queues[further] = queues[further], total
                best, total, queued = min(best, further), total + 1, queued + 1


@inlined
def _settle(table: Array, state: Array, seen: Survey, below: Array) -> tuple[Survey, int]:
    """Makes every move of a relaxed game that costs nothing. Returns the new survey, and the change in distance."""
    change = 0
    while True:
        cards, target = coming_loose(table, seen, below), LOOSE
        if not cards:
            safe = safe_card(table, state, seen)
            if safe < 0:
                return seen, change
            cards, target = 1 << safe, FOUNDATION
        while cards:
            change += change_by(_WEIGHTS, table, state, lowest(cards), target)
            make_move(state, lowest(cards), target)
            cards &= cards - 1
        seen = survey(state, below)
