"""Finishes a game whose cards are all face up by a fixed greedy rule. Using it does not count as help.

The browser has a copy of the rule, and tests/js/test_rules.py checks that the two agree.
"""

from itertools import pairwise

from .cards import rank
from .legal import legal_moves, step_for
from .moves import FOUNDATION, SPACE, Move
from .position import Position
from .rules import Rules


def clear_finish(rules: Rules, position: Position) -> list[Move]:
    """The moves up to the last card home, or none if a card is face down or the rule does not win.

    It always ends. A move changes only what its own card lies on, and a card can only go from out of order to a
    space, to a higher card, and home. So no card is moved more than three times.
    """
    if any(position.down):
        return []
    moves = []
    while not position.won:
        move = _obvious_move(rules, position)
        if move is None:
            return []
        position = position.after(step_for(rules, position, move))
        moves.append(move)
    return moves


def _obvious_move(rules: Rules, position: Position) -> Move | None:
    """Sends a card home, or else puts one on its next higher card, or else moves the highest card to a space."""
    in_order = {
        card
        for column in position.columns
        for base, card in pairwise(column)
        if base in rules.bases[card] and rank(base) > rank(card)
    }
    legal = legal_moves(rules, position)
    loose = [move for move in legal if move.card not in in_order]
    home = [move for move in legal if move.target == FOUNDATION]
    higher = [move for move in loose if move.target not in (FOUNDATION, SPACE) and rank(move.target) > rank(move.card)]
    spaces = sorted((move for move in loose if move.target == SPACE), key=lambda move: -rank(move.card))
    return next(iter(home + higher + spaces), None)
