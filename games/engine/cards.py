"""A card is a number from 0 to 51: its suit times 13, plus its rank counted from 0."""

RANKS = "A23456789TJQK"
SUITS = "CDHS"
KING = 12
DECK = range(52)
NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
BY_NAME = {name: card for card, name in enumerate(NAMES)}


def rank(card: int) -> int:
    return card % 13


def suit(card: int) -> int:
    return card // 13


def is_red(card: int) -> bool:
    return SUITS[suit(card)] in "DH"
