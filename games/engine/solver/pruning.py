"""The rules by which the search skips positions. A false "lost" is the worst fault it can have."""

from ..moves import FOUNDATION, SPACE
from .bits import ALL, inlined, lowest
from .state import BASES, DOWN, ENTERS_SPACE, GUESTS, UNLIMITED, Array, Summary, list_moves, next_home


@inlined
def safe_card(table: Array, state: Array, summary: Summary) -> int:
    """A card that can go home now without losing any win, or -1. The search then tries nothing else.

    An end card is of use in a column only as a base. If nothing can ever be put on it, a winning line wins just as
    well without it. That is so when every card that fits on it is home, and when the only such card is the one
    directly beneath and it has no other base to leave for. It might leave for a space and take that card there, so
    that card must be able to enter a space by itself if this one can. A relaxed game uses only the first case, in
    which a loose card, which never needs a base, counts as gone.
    """
    rest = summary.ends & next_home(summary.home)
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        guests, others = table[GUESTS, card] & ~summary.home & ~summary.loose, table[BASES, card] & ~summary.home
        space_is_no_gain = table[ENTERS_SPACE, 0] & guests or not table[ENTERS_SPACE, 0] >> card & 1
        if not guests or (guests | others == 1 << state[card] and space_is_no_gain and not table[UNLIMITED, 0]):
            return card
    return -1


@inlined
def is_dead(table: Array, state: Array, summary: Summary, below: Array) -> bool:
    return stuck_cards(table, state, summary, below) != 0


@inlined
def stuck_cards(table: Array, state: Array, summary: Summary, below: Array) -> int:
    """Returns the cards that can never move if the position is provably lost, and otherwise 0.

    It assumes that moves never obstruct each other, and grows the sets of cards that could ever be an end card, move
    between columns, or go home. A card is uncovered only after the one on it has left, and it leaves only for a space,
    its foundation, or a base that has been an end card. So by induction every event of a real line enters its set, and
    a card that is missing from `home` at the end can go home in no line.
    """
    exposed, fresh, home, shifted, left, has_base = (
        summary.ends,
        summary.ends,
        summary.home,
        summary.loose,
        summary.loose,
        0,
    )
    space = summary.space
    while True:
        while fresh:
            has_base |= table[GUESTS, lowest(fresh)]
            fresh &= fresh - 1
        if exposed | home == ALL:
            return 0
        before = shifted
        waiting = (summary.up | exposed) & ~shifted
        if space:
            shifted |= waiting & table[ENTERS_SPACE, 0] & ~summary.bottoms
        waiting &= has_base & ~shifted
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
        leaving = (shifted | home & ~summary.home) & ~left
        if not leaving and shifted == before:
            return ALL & ~left & ~summary.home
        left |= leaving
        space |= leaving & summary.bottoms != 0
        leaving &= ~summary.bottoms
        while leaving:
            fresh |= 1 << (state[lowest(leaving)] & (DOWN - 1))
            leaving &= leaving - 1
        exposed |= fresh


@inlined
def coming_loose(table: Array, summary: Summary, below: Array) -> int:
    """Returns the cards that can move to an unlimited base in a relaxed game (see relax.py).

    The search makes these moves at once and tries nothing else. That loses no win: a loose card occupies no base or
    space and is not carried along by another card, so any winning line still wins with that card's moves between
    columns left out.
    """
    movable, rest, going = summary.up & ~summary.loose, table[UNLIMITED, 0] & summary.ends, 0
    while rest:
        going |= table[GUESTS, lowest(rest)] & ~below[lowest(rest)]
        rest &= rest - 1
    if summary.space and table[UNLIMITED, 0] >> SPACE & 1:
        going |= table[ENTERS_SPACE, 0] & ~summary.bottoms
    return going & movable


@inlined
def worth_trying(table: Array, state: Array, summary: Summary, below: Array, moves: Array) -> int:
    """Fills `moves` with those that the rules above leave, and returns how many there are."""
    safe = safe_card(table, state, summary)
    if safe >= 0:
        moves[0] = safe << 6 | FOUNDATION
        return 1
    return 0 if is_dead(table, state, summary, below) else list_moves(table, summary, below, moves)
