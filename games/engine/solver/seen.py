"""A hash set of the states that a search has visited, and the line that leads to each.

Whole states are compared, so no hash collision can hide a win.
"""

import numpy as np

from .bits import compiled, inlined
from .state import STATE_WORDS, Array

MIX = 0x2545F4914F6CDD1D


@inlined
def digest_of(states: Array, index: int) -> int:
    """Returns a 31-bit hash of a state."""
    digest = 0
    for word in range(STATE_WORDS):
        digest = (digest ^ digest >> 29 ^ states[index, word]) * MIX
    return (digest ^ digest >> 29) * MIX >> 33 & 0x7FFFFFFF


@inlined
def add_if_new(slots: Array, states: Array, index: int) -> bool:
    """Adds `states[index]`, unless an equal state is there. A slot holds a digest and an index plus one."""
    digest = digest_of(states, index)
    slot = digest & (len(slots) - 1)
    while slots[slot]:
        if slots[slot] >> 32 == digest:
            other, difference = (slots[slot] & 0xFFFFFFFF) - 1, 0
            for word in range(STATE_WORDS):
                difference |= states[other, word] ^ states[index, word]
            if not difference:
                return False
        slot = (slot + 1) & (len(slots) - 1)
    slots[slot] = digest << 32 | index + 1
    return True


@compiled
def doubled(slots: Array) -> Array:
    grown = np.zeros(len(slots) * 2, np.int64)
    for entry in slots:
        if entry:
            slot = entry >> 32 & (len(grown) - 1)
            while grown[slot]:
                slot = (slot + 1) & (len(grown) - 1)
            grown[slot] = entry
    return grown


@inlined
def store_state(words: Array, states: Array, index: int) -> None:
    for word in range(STATE_WORDS):
        states[index, word] = words[word]


@inlined
def load_state(states: Array, index: int, words: Array) -> None:
    for word in range(STATE_WORDS):
        words[word] = states[index, word]


@compiled
def line_to(node: int, parents: Array, moves_to: Array) -> Array:
    length, each = 0, node
    while each:
        length, each = length + 1, parents[each]
    line = np.empty(length, np.int64)
    for index in range(length - 1, -1, -1):
        line[index], node = moves_to[node], parents[node]
    return line
