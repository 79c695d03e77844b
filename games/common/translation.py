"""Translates the engine's messages for players, and players' deal labels for the engine."""

import re
from functools import cache

from django.conf import settings
from django.utils.text import capfirst
from django.utils.translation import gettext, gettext_lazy, override, pgettext

from games.engine.cards import rank, suit
from games.engine.levels import LEVELS
from games.engine.messages import Message
from games.engine.rules import VARIANTS

_NAMED = {0: gettext_lazy("Ace"), 10: gettext_lazy("Jack"), 11: gettext_lazy("Queen"), 12: gettext_lazy("King")}
_SUITS = (gettext_lazy("clubs"), gettext_lazy("diamonds"), gettext_lazy("hearts"), gettext_lazy("spades"))


def card_name(card: int) -> str:
    # Translators: a rank from 2 to 10, with any article that a card's name needs.
    named = _NAMED.get(rank(card)) or pgettext("rank", "%(number)s") % {"number": rank(card) + 1}
    return gettext("%(rank)s of %(suit)s") % {"rank": named, "suit": _SUITS[suit(card)]}


def translate_message(message: Message) -> str:
    cards = {"card": message.card, "other": message.other}
    names = {key: card_name(card) for key, card in cards.items() if card is not None}
    return capfirst(gettext(message.template).format(**names, **message.values))


def with_english_labels(text: str) -> str:
    """Replaces translated labels, as in “Difficile #7”, with the English ones that the engine's parser reads."""
    for label, english in _labels():
        text = label.sub(english, text)
    return text


@cache
def _labels() -> list[tuple[re.Pattern[str], str]]:
    labels = [each.label for each in VARIANTS.values()] + [each.label for each in LEVELS.values()]
    found = {}
    for language, _name in settings.LANGUAGES:
        with override(language):
            for english in (*labels, "Deal %d"):
                found[r"\s*".join(map(re.escape, gettext(english).replace("%d", "").split()))] = english
    return [
        (re.compile(rf"\b{words}\b", re.IGNORECASE), english.removesuffix(" %d")) for words, english in found.items()
    ]
