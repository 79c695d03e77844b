"""Which moves the rules allow, and why not the others. No answer here depends on a face-down card."""

from collections.abc import Iterable

from .cards import rank, suit
from .messages import Illegal, gettext_noop
from .moves import FOUNDATION, SPACE, Move
from .position import Position, Step
from .rules import VARIANTS, Rules


def legal_moves(rules: Rules, position: Position) -> list[Move]:
    """Lists the legal moves in the order that a tap prefers them.

    That is to a foundation, onto a higher card, into a space, then onto a lower card, with ties from left to right.
    """
    face_up = position.face_up()
    home, spaces = [], []
    higher: list[Move] = []
    lower: list[Move] = []
    for index, column in enumerate(position.columns):
        if not column:
            continue
        end = column[-1]
        if position.foundations[suit(end)] == rank(end):
            home.append(Move(end, FOUNDATION))
        for card in rules.guests[end]:
            if face_up.get(card, index) != index:
                (higher if rank(card) < rank(end) else lower).append(Move(card, end))
    if b"" in position.columns:
        spaces = [
            Move(card, SPACE)
            for card in rules.enters_space
            if card in face_up and position.columns[face_up[card]][0] != card
        ]
    return home + higher + spaces + lower


def step_for(rules: Rules, position: Position, move: Move, space: int | None = None) -> Step:
    """The step that plays a move; `space` picks an empty column other than the leftmost. Raises Illegal."""
    card, target = move
    source = _column_of(position, card)
    row = position.columns[source].index(card)
    if target == FOUNDATION:
        _check_foundation(position, card, source)
        destination = 0
    elif target == SPACE:
        destination = _space_for(rules, position, card, row, space)
    else:
        destination = _column_of(position, target)
        if target not in rules.bases[card]:
            raise Illegal(VARIANTS[rules.variant].misfit, card, target)
        if destination == source:
            raise Illegal(gettext_noop("The {card} and the {other} are in the same column."), card, target)
        if position.columns[destination][-1] != target:
            raise Illegal(
                gettext_noop("The {card} is covered. You can only build on the last card of a column."), target
            )
    return Step(card, target, source, destination, turned=0 < row == position.down[source])


def steps_for(rules: Rules, position: Position, moves: Iterable[Move]) -> list[Step]:
    """The steps that play the moves one after another. Raises Illegal."""
    steps = []
    for move in moves:
        steps.append(step_for(rules, position, move))
        position = position.after(steps[-1])
    return steps


def _column_of(position: Position, card: int) -> int:
    for index, column in enumerate(position.columns):
        if column.find(card) >= position.down[index]:
            return index
    raise Illegal(gettext_noop("The {card} is not face up in any column."), card)


def _check_foundation(position: Position, card: int, source: int) -> None:
    needed = suit(card) * 13 + position.foundations[suit(card)]
    if card != needed:
        raise Illegal(gettext_noop("That foundation needs the {card} next."), needed)
    if position.columns[source][-1] != card:
        raise Illegal(
            gettext_noop("The {card} is covered. Only the last card of a column can go to a foundation."), card
        )


def _space_for(rules: Rules, position: Position, card: int, row: int, space: int | None) -> int:
    if card not in rules.enters_space:
        raise Illegal(gettext_noop("Only a King can fill an empty column."))
    if b"" not in position.columns:
        raise Illegal(gettext_noop("There is no empty column."))
    if row == 0:
        raise Illegal(gettext_noop("The {card} is already the first card in its column."), card)
    if space is None:
        return position.columns.index(b"")
    if position.columns[space]:
        raise Illegal(gettext_noop("That column is not empty."))
    return space


def clearing(position: Position) -> list[Step]:
    """Returns the steps that win if all cards are face up and foundation moves alone suffice, or else no steps."""
    if any(position.down):
        return []
    columns, foundations, steps = list(position.columns), list(position.foundations), []
    while any(columns):
        ends = [(rank(column[-1]), column[-1], index) for index, column in enumerate(columns) if column]
        ready = [end for end in ends if foundations[suit(end[1])] == end[0]]
        if not ready:
            return []
        _, card, source = min(ready)
        steps.append(Step(card, FOUNDATION, source, 0, False))
        columns[source] = columns[source][:-1]
        foundations[suit(card)] += 1
    return steps
