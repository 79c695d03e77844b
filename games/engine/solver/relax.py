"""Proves a position lost by finding an easier game that is lost too.

In a relaxed game some bases, and perhaps the spaces, are unlimited: they hold any number of cards. A card that moves to
one becomes loose, meaning that it lies on nothing. Every real line is also a line of the relaxed game, in which a loose
card just stays where it is. So if the relaxed game cannot be won, neither can the real one.

Most lost deals are lost by a few cards that need the same base or space, while all the other cards multiply the states.
With all but those few bases unlimited, the same loss takes far fewer states to prove.
"""

import random

from ..moves import SPACE
from .search import LOST, WON, search
from .state import GUESTS, UNLIMITED, Array


def relaxed(table: Array, unlimited: int) -> Array:
    """Returns a rule table in which the given bit set of bases is unlimited. Bit 52 stands for the spaces."""
    changed = table.copy()
    changed[UNLIMITED, 0] = unlimited
    return changed


def refute(table: Array, start: Array, effort: int, budget: int) -> tuple[bool, int]:
    """Tries to prove a loss. Returns whether it did, and the number of states visited.

    It makes one base after another unlimited, in a random order, and reverts any that lets the game be won. Each search
    has `budget` states, and it stops after about `effort` in total.
    """
    # Bases that accept the same cards are relaxed together, because either could substitute for the other.
    alike: dict[int, int] = {}
    for card in range(52):
        guests = int(table[GUESTS, card])
        alike[guests] = alike.get(guests, 0) | 1 << card
    groups, rng, spent = [*alike.values(), 1 << SPACE], random.Random(effort), 0
    while spent < effort:
        unlimited = 0
        for group in sorted(groups, key=lambda _: rng.random()):
            outcome, _line, visited_count = search(relaxed(table, unlimited | group), start, budget, False)
            spent += visited_count
            if outcome == LOST:
                return True, spent
            if outcome != WON:
                unlimited |= group
    return False, spent
