"""The ways to turn the next card, found from the face-up cards alone."""

import numpy as np

from ..moves import FOUNDATION
from .bits import compiled, inlined, lowest
from .seen import add_if_new, doubled, line_to, load_state, store_state
from .state import GUESTS, MOST_MOVES, STATE_WORDS, Array, Summary, list_moves, make_move, next_home, summarise

_MOST_WAYS = 16
_ENOUGH = 1000  # The search stops at this many states once it has found a line.
_AFTERWARDS = 300  # This many states are explored after each line, to detect later lines that are redundant.


@compiled
def ways_to_turn(table: Array, start: Array, budget: int) -> tuple[list[Array], bool]:
    """Lines whose last move turns a card, shortest first, and whether every position before a turn was seen.

    A line is left out if its position can be reached from an earlier one's. Its extra moves can then wait until the
    card has been seen, and a player who makes them first only gives up choices.
    """
    states = np.empty((budget + MOST_MOVES + 1, STATE_WORDS), np.int64)
    parents, moves_to = np.empty(len(states), np.int32), np.empty(len(states), np.int16)
    state, below, moves = start.copy(), np.zeros(52, np.int64), np.empty(MOST_MOVES, np.int64)
    words, slots, hidden = state.view(np.int64), np.zeros(4096, np.int64), summarise(start, below).down
    later = np.empty((_MOST_WAYS * (_AFTERWARDS + MOST_MOVES + 1) + 1, STATE_WORDS), np.int64)
    later_slots, later_total = np.zeros(1 << 14, np.int64), 0
    lines = [moves[:0] for _ in range(0)]

    store_state(words, states, 0)
    add_if_new(slots, states, 0)
    node, total = 0, 1
    while node < total < (min(_ENOUGH, budget) if len(lines) else budget) and len(lines) < _MOST_WAYS:
        load_state(states, node, words)
        summary = summarise(state, below)
        if summary.down == hidden:
            if 2 * (total + MOST_MOVES) > len(slots):
                slots = doubled(slots)
            for choice in range(_choices(table, state, summary, below, moves)):
                make_move(state, moves[choice] >> 6, moves[choice] & 63)
                store_state(words, states, total)
                load_state(states, node, words)
                if add_if_new(slots, states, total):
                    parents[total], moves_to[total] = node, moves[choice]
                    total += 1
        else:
            store_state(words, later, later_total)
            if add_if_new(later_slots, later, later_total):
                lines.append(line_to(node, parents, moves_to))
                later_total = _add_successors(table, hidden, later, later_slots, later_total, state, below, moves)
        node += 1
    return lines, node == total


@inlined
def _choices(table: Array, state: Array, summary: Summary, below: Array, moves: Array) -> int:
    """Lists the moves to try.

    If a card that nothing can be put on can go home without turning a card, that is the only one.
    """
    rest = summary.ends & next_home(summary.home)
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        if not table[GUESTS, card] & ~summary.home and not summary.down >> state[card] & 1:
            moves[0] = card << 6 | FOUNDATION
            return 1
    return list_moves(table, summary, below, moves)


@compiled
def _add_successors(
    table: Array, hidden: int, states: Array, slots: Array, node: int, state: Array, below: Array, moves: Array
) -> int:
    """Adds the states that follow from this one with no other turn, and no use of the card that has just turned."""
    words, total, end = state.view(np.int64), node + 1, node + _AFTERWARDS
    while node < total < end:
        load_state(states, node, words)
        up, down, ends, bottoms, home, loose, space = summarise(state, below)
        known = Summary(up & ~hidden, down, ends & ~hidden, bottoms, home, loose, space)
        for choice in range(list_moves(table, known, below, moves)):
            if not down >> state[moves[choice] >> 6] & 1:
                make_move(state, moves[choice] >> 6, moves[choice] & 63)
                store_state(words, states, total)
                load_state(states, node, words)
                total += add_if_new(slots, states, total)
        node += 1
    return total
