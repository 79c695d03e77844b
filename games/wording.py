"""Puts the engine's messages into the player's language."""

from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy, pgettext

from games.engine.cards import rank, suit
from games.engine.messages import Message

_NAMED = {0: gettext_lazy("Ace"), 10: gettext_lazy("Jack"), 11: gettext_lazy("Queen"), 12: gettext_lazy("King")}
_SUITS = (gettext_lazy("clubs"), gettext_lazy("diamonds"), gettext_lazy("hearts"), gettext_lazy("spades"))


def card_name(card: int) -> str:
    # Translators: a rank from 2 to 10, with any article that a card's name needs.
    named = _NAMED.get(rank(card)) or pgettext("rank", "%(number)s") % {"number": rank(card) + 1}
    return gettext("%(rank)s of %(suit)s") % {"rank": named, "suit": _SUITS[suit(card)]}


def say(message: Message) -> str:
    cards = {"card": message.card, "other": message.other}
    names = {key: card_name(card) for key, card in cards.items() if card is not None}
    return capfirst(gettext(message.template).format(**names, **message.values))
