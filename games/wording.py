"""Puts the engine's messages into the player's language."""

from django.utils.translation import gettext, gettext_lazy

from games.engine.cards import rank, suit
from games.engine.messages import Message

_RANKS = (
    gettext_lazy("Ace"),
    *map(str, range(2, 11)),
    gettext_lazy("Jack"),
    gettext_lazy("Queen"),
    gettext_lazy("King"),
)
_SUITS = (gettext_lazy("clubs"), gettext_lazy("diamonds"), gettext_lazy("hearts"), gettext_lazy("spades"))


def card_name(card: int) -> str:
    return gettext("%(rank)s of %(suit)s") % {"rank": _RANKS[rank(card)], "suit": _SUITS[suit(card)]}


def say(message: Message) -> str:
    cards = {"card": message.card, "other": message.other}
    names = {key: card_name(card) for key, card in cards.items() if card is not None}
    return gettext(message.template).format(**names, **message.values)
