import random

from games.engine.cards import BY_NAME, suit
from games.engine.deals import deal
from games.engine.history import History
from games.engine.legal import legal_moves
from games.engine.position import Position
from games.engine.rules import VARIANTS, rules_for

KINGS, ANY_CARD = rules_for("alaska", "classic"), rules_for("alaska", "easy")
RULE_SETS = [rules_for(variant, level) for variant in VARIANTS for level in ("classic", "easy")]


def position(*columns):
    """Columns such as "2C 3C | 9D 8D", face-down cards before the bar. Cards not named count as home."""
    columns = [*columns, *[""] * (7 - len(columns))]
    cards = tuple(bytes(BY_NAME[name] for name in column.replace("|", " ").split()) for column in columns)
    down = bytes(len(column.rpartition("|")[0].split()) for column in columns)
    lowest = [min((card % 13 for card in b"".join(cards) if suit(card) == each), default=13) for each in range(4)]
    return Position(cards, down, bytes(lowest))


def wander(rules, number, length):
    """The histories of a random game, from the deal on."""
    generator, history = random.Random(number), History(deal(number))
    yield history
    for _ in range(length):
        if not (moves := legal_moves(rules, history.position)):
            return
        history = history.play(rules, generator.choice(moves))
        yield history


def with_hidden_cards_shuffled(original, seed):
    hidden = [card for column, down in zip(original.columns, original.down, strict=True) for card in column[:down]]
    random.Random(seed).shuffle(hidden)
    columns = tuple(
        bytes(hidden.pop() for _ in range(down)) + column[down:]
        for column, down in zip(original.columns, original.down, strict=True)
    )
    return original._replace(columns=columns)
