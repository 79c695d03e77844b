"""The rules by which the search skips positions. A false "lost" is the worst fault it can have."""

from ..moves import FOUNDATION, SPACE
from .bits import ALL, inlined, lowest
from .state import BASES, DOWN, ENTERS_SPACE, GUESTS, ROOMY, Array, Survey, list_moves, next_home


@inlined
def safe_card(table: Array, state: Array, seen: Survey) -> int:
    """A card that can go home now without losing any win, or -1. The search then tries nothing else.

    An end card is of use in a column only as a base. If nothing can ever be put on it, a winning line wins just as
    well without it. That is so when every card that fits on it is home, and when the only such card is the one
    directly beneath and it has no other base to leave for. It might leave for a space and take that card there, so
    that card must be able to enter a space by itself if this one can. A relaxed game uses only the first case, in
    which a loose card, which never needs a base, counts as gone.
    """
    rest = seen.ends & next_home(seen.home)
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        guests, others = table[GUESTS, card] & ~seen.home & ~seen.loose, table[BASES, card] & ~seen.home
        space_is_no_gain = table[ENTERS_SPACE, 0] & guests or not table[ENTERS_SPACE, 0] >> card & 1
        if not guests or (guests | others == 1 << state[card] and space_is_no_gain and not table[ROOMY, 0]):
            return card
    return -1


@inlined
def is_dead(table: Array, state: Array, seen: Survey, below: Array) -> bool:
    return stuck_cards(table, state, seen, below) != 0


@inlined
def stuck_cards(table: Array, state: Array, seen: Survey, below: Array) -> int:
    """If some card could never get home even if no move ever got in the way of another, those that could never move.

    It grows the sets of cards that could ever be an end card, be shifted within the columns, or go home. Each thing
    that happens in a real line has causes that happened earlier in that line, so by induction it enters its set:
    a card is uncovered only after the one now on it has left, and it leaves only for a base that has been an end
    card, a space, or its foundation. A card missing from `home` at the end is therefore missing in every line.
    """
    exposed, fresh, home, shifted, left, invited = seen.ends, seen.ends, seen.home, seen.loose, seen.loose, 0
    space = seen.space
    while True:
        while fresh:
            invited |= table[GUESTS, lowest(fresh)]
            fresh &= fresh - 1
        if exposed | home == ALL:
            return 0
        before = shifted
        waiting = (seen.up | exposed) & ~shifted
        if space:
            shifted |= waiting & table[ENTERS_SPACE, 0] & ~seen.bottoms
        waiting &= invited & ~shifted
        while waiting:
            card = lowest(waiting)
            waiting &= waiting - 1
            bases = table[BASES, card] & exposed
            while bases:
                base = lowest(bases)
                bases &= bases - 1
                # A base that lies above the card moves with it, until it or a card between them has been shifted.
                between = (below[base] | 1 << base) & ~below[card] & ~(1 << card)
                if not below[base] >> card & 1 or between & shifted:
                    shifted |= 1 << card
        while exposed & next_home(home):
            home |= exposed & next_home(home)
        leaving = (shifted | home & ~seen.home) & ~left
        if not leaving and shifted == before:
            return ALL & ~left & ~seen.home
        left |= leaving
        space |= leaving & seen.bottoms != 0
        leaving &= ~seen.bottoms
        while leaving:
            fresh |= 1 << (state[lowest(leaving)] & (DOWN - 1))
            leaving &= leaving - 1
        exposed |= fresh


@inlined
def coming_loose(table: Array, seen: Survey, below: Array) -> int:
    """The cards that can move to a roomy base. They do so at once (see relax.py), and the search tries nothing else.

    A loose card takes no base and no space, and carries nothing along with another card. So any line that wins with
    it where it was wins as well with it loose, leaving out its moves between columns.
    """
    movable, rest, going = seen.up & ~seen.loose, table[ROOMY, 0] & seen.ends, 0
    while rest:
        going |= table[GUESTS, lowest(rest)] & ~below[lowest(rest)]
        rest &= rest - 1
    if seen.space and table[ROOMY, 0] >> SPACE & 1:
        going |= table[ENTERS_SPACE, 0] & ~seen.bottoms
    return going & movable


@inlined
def worth_trying(table: Array, state: Array, seen: Survey, below: Array, moves: Array) -> int:
    """Fills `moves` with those that the rules above leave, and returns how many there are."""
    safe = safe_card(table, state, seen)
    if safe >= 0:
        moves[0] = safe << 6 | FOUNDATION
        return 1
    return 0 if is_dead(table, state, seen, below) else list_moves(table, seen, below, moves)
