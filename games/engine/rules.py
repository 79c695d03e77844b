"""A rule set is data: which card fits on which, and what may enter a space."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from .cards import DECK, KING, is_red, rank, suit
from .levels import LEVELS
from .messages import gettext_noop


class Variant(NamedTuple):
    label: str
    fits: Callable[[int, int], bool]  # whether the first card may lie on the second
    misfit: str


ALASKA = "alaska"
VARIANTS = {
    ALASKA: Variant(
        gettext_noop("Alaska"),
        lambda card, base: suit(card) == suit(base) and abs(rank(base) - rank(card)) == 1,
        gettext_noop(
            "The {card} cannot go on the {other}. It needs a card of the same suit, one rank higher or lower."
        ),
    ),
    "yukon": Variant(
        gettext_noop("Yukon"),
        lambda card, base: is_red(card) != is_red(base) and rank(base) == rank(card) + 1,
        gettext_noop("The {card} cannot go on the {other}. It needs a card of the opposite colour, one rank higher."),
    ),
    "russian": Variant(
        gettext_noop("Russian"),
        lambda card, base: suit(card) == suit(base) and rank(base) == rank(card) + 1,
        gettext_noop("The {card} cannot go on the {other}. It needs a card of the same suit, one rank higher."),
    ),
}


@dataclass(frozen=True, eq=False, slots=True)
class Rules:
    variant: str
    bases: tuple[tuple[int, ...], ...]  # for each card, the cards it may lie on
    guests: tuple[tuple[int, ...], ...]  # for each card, the cards that may lie on it
    enters_space: tuple[int, ...]

    @property
    def name(self) -> str:
        return f"{self.variant}-{'any-card' if self.enters_space == tuple(DECK) else 'kings'}"


@cache
def rules_for(variant: str, level: str) -> Rules:
    fits = VARIANTS[variant].fits
    return Rules(
        variant,
        bases=tuple(tuple(base for base in DECK if fits(card, base)) for card in DECK),
        guests=tuple(tuple(card for card in DECK if fits(card, base)) for base in DECK),
        enters_space=tuple(card for card in DECK if LEVELS[level].any_card or rank(card) == KING),
    )
