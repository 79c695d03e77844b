"""Proves a position lost by finding an easier game that is lost too.

In a relaxed game some bases, and perhaps the spaces, are roomy: they hold any number of cards, and a card that moves
to one comes loose and lies on nothing. Every real line is also a line of the relaxed game, in which a loose card just
stays where it is. So if the relaxed game cannot be won, neither can the real one.

Most lost deals are lost by a few cards that need the same base or space, while all the other cards multiply the
states. With all but those few bases roomy, the same loss takes far fewer states to prove.
"""

import random

from ..moves import SPACE
from .search import LOST, WON, search
from .state import GUESTS, ROOMY, Array


def relaxed(table: Array, roomy: int) -> Array:
    """The rule table in which a set of bases is roomy. The bit after the cards' stands for the spaces."""
    changed = table.copy()
    changed[ROOMY, 0] = roomy
    return changed


def refute(table: Array, start: Array, effort: int, budget: int) -> tuple[bool, int]:
    """Whether it has proved a loss, and how many states it met: about `effort`, in searches of `budget` each.

    It makes one base after another roomy, in a random order, and takes back any that lets the game be won.
    """
    alike: dict[int, int] = {}  # bases that take the same cards go together, or the one would stand in for the other
    for card in range(52):
        guests = int(table[GUESTS, card])
        alike[guests] = alike.get(guests, 0) | 1 << card
    groups, chance, spent = [*alike.values(), 1 << SPACE], random.Random(effort), 0
    while spent < effort:
        roomy = 0
        for group in sorted(groups, key=lambda _: chance.random()):
            outcome, _line, met = search(relaxed(table, roomy | group), start, budget, False)
            spent += met
            if outcome == LOST:
                return True, spent
            if outcome != WON:
                roomy |= group
    return False, spent
