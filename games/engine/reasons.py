"""Explains a mistake in terms of cards, by comparing the move with a better plan.

Each reason states a fact that has been checked on the position, and names only cards that are face up in it.
"""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from .cards import KING, rank, suit
from .legal import legal_moves, step_for
from .messages import Illegal, Message, gettext_noop
from .moves import FOUNDATION, SPACE
from .position import Position, Step
from .rules import ALASKA, Rules

# The kinds of mistake that the player's record counts.
KINDS = {
    "foundation": gettext_noop("Moving a card to the foundation too early"),
    "buried": gettext_noop("Covering a card that you need"),
    "space": gettext_noop("Wasting an empty column"),
    "blocked": gettext_noop("Blocking a better move"),
    "order": gettext_noop("Choosing the wrong column first"),
}
# Reviews are stored with these keys, so a key must never change its meaning.
_REASONS = {
    "needed_as_base": ("foundation", gettext_noop("The {card} went to the foundation, but the {other} needed it.")),
    "base_for_seen": ("foundation", gettext_noop("The {card} went to the foundation, so the {other} cannot go on it.")),
    "base_for_hidden": (
        "foundation",
        gettext_noop("The {card} went to the foundation while a hidden card could still go on it."),
    ),
    "buried_for_good": ("buried", gettext_noop("The {other} is under the {card}, which can now never move.")),
    "trapped": ("buried", gettext_noop("After this, the {card} can never move.")),
    "buried": ("buried", gettext_noop("This buried the {other} under the {card}, a higher card of its suit.")),
    "no_king": ("space", gettext_noop("This emptied a column with no King ready to move into it.")),
    "took_space": ("space", gettext_noop("This filled the empty column, but the {card} needed it more.")),
    "took_base": ("blocked", gettext_noop("This covered the {other}. It was better to put the {card} there.")),
    "covered": ("blocked", gettext_noop("This covered the {card}, which should have gone to the foundation.")),
    "same_column": ("blocked", gettext_noop("This put the {card} in the same column as the {other}, which it needs.")),
    "wrong_base": ("blocked", gettext_noop("The {card} should have gone onto the {other} instead.")),
    "wrong_to_foundation": ("blocked", gettext_noop("The {card} should have gone to the foundation instead.")),
    "wrong_to_space": ("space", gettext_noop("The {card} should have gone to an empty column instead.")),
    "blocked": ("blocked", gettext_noop("This blocked a better move: the {card} onto the {other}.")),
    "covered_base": ("blocked", gettext_noop("This covered the {other}, so the {card} cannot go there.")),
    "covered_for_hidden": ("blocked", gettext_noop("This covered the {card}, which a hidden card may need.")),
    "filled_space": ("space", gettext_noop("This filled the last empty column, so the {card} cannot go there.")),
    "deeper_column": ("order", gettext_noop("The {card} has more hidden cards under it than the {other}.")),
    "blocked_card": ("blocked", gettext_noop("This blocked a better move with the {card}.")),
}
_LESSONS = {"needed_as_base": "keep-low-card", "base_for_seen": "keep-low-card", "base_for_hidden": "keep-low-card"}
_LESSONS |= {"no_king": "space"}


class Reason(NamedTuple):
    key: str
    card: int | None = None
    other: int | None = None

    @property
    def kind(self) -> str:
        return _REASONS[self.key][0]

    @property
    def message(self) -> Message:
        return Message(_REASONS[self.key][1], self.card, self.other)


def reason_for(
    rules: Rules, position: Position, played: Step, better: list[Step], trapped: Collection[int]
) -> Reason | None:
    """`trapped` are the cards that could still move before the played move, and can never move after it.

    The reasons are listed from the most telling to the least, and the first that applies is given.
    """
    face_up, after = position.face_up(), position.after(played)
    reasons = [
        *_about_foundation(rules, position, played, better),
        *_about_traps(after, [card for card in trapped if card in face_up]),
        *_about_spaces(rules, position, played, better),
        *_about_places(after, played, better),
        *_about_blocking(rules, after, played, better),
        *_about_burying(position, after, played),
        *_about_lost_places(rules, position, played),
        *_about_order(position, played, better),
    ]
    return reasons[0] if reasons else None


def lesson_for(rules: Rules, reason: Reason | None, better: list[Step]) -> str | None:
    """Chooses the strategy lesson that shows the idea. The lessons are played by Alaska's rules."""
    if rules.variant != ALASKA:
        return None
    if reason and reason.key in _LESSONS:
        return _LESSONS[reason.key]
    parked = [step.card for step in better[:2] if step.target < SPACE and step.target < step.card]
    if parked:
        return "king-on-queen" if any(rank(card) == KING for card in parked) else "parking"
    return "chain" if len(better) > 1 and better[-1].turned else None


def first_blocked(rules: Rules, after: Position, played: Step, plan: list[Step]) -> int | None:
    """Tries a plan after the played move. Returns the index of its first impossible move."""
    for index, step in enumerate(plan):
        if step.move != played.move:
            try:
                after = after.after(step_for(rules, after, step.move))
            except Illegal:
                return index
    return None


def _about_foundation(rules: Rules, position: Position, played: Step, better: list[Step]) -> Iterator[Reason]:
    if played.target != FOUNDATION:
        return
    yield from (Reason("needed_as_base", played.card, step.card) for step in better if step.target == played.card)
    if played.card not in [step.card for step in better]:
        for guest in rules.guests[played.card]:
            if guest in position.face_up():
                yield Reason("base_for_seen", played.card, guest)
            elif _is_face_down(position, guest):
                yield Reason("base_for_hidden", played.card)


def _about_traps(after: Position, trapped: list[int]) -> Iterator[Reason]:
    if trapped:
        card = clearest_trap(after, trapped)
        lower = _lower_beneath(after, card)
        yield Reason("buried_for_good", card, lower[-1]) if lower else Reason("trapped", card)


def clearest_trap(position: Position, trapped: Collection[int]) -> int:
    """The clearest is a card that lies above a lower one of its suit.

    Ties go to the topmost card, since the cards beneath are trapped only because of it.
    """
    return max(trapped, key=lambda card: (bool(_lower_beneath(position, card)), len(_beneath(position, card))))


def _about_spaces(rules: Rules, position: Position, played: Step, better: list[Step]) -> Iterator[Reason]:
    if position.columns[played.source][0] != played.card or any(step.card == played.card for step in better):
        return
    after = position.after(played)
    if not any(
        card in rules.enters_space and after.columns[index][0] != card for card, index in after.face_up().items()
    ):
        yield Reason("no_king")


def _about_places(after: Position, played: Step, better: list[Step]) -> Iterator[Reason]:
    for step in better:
        if step.move == played.move:  # The plan makes this move too, so only what comes before it can have been lost.
            return
        if step.target == played.target < SPACE:
            yield Reason("took_base", step.card, step.target)
        elif step.target == played.target == SPACE and b"" not in after.columns:
            yield Reason("took_space", step.card)
        elif step.card == played.target and step.target == FOUNDATION:
            yield Reason("covered", step.card)


def _about_burying(position: Position, after: Position, played: Step) -> Iterator[Reason]:
    if played.target < SPACE:
        column = position.columns[played.destination][position.down[played.destination] :]
        unburied = set(column).difference(*(_lower_beneath(position, card) for card in column))
        for card in after.columns[played.destination][len(position.columns[played.destination]) :]:
            yield from (Reason("buried", card, each) for each in _lower_beneath(after, card)[::-1] if each in unburied)


def _about_lost_places(rules: Rules, position: Position, played: Step) -> Iterator[Reason]:
    """Looks for another card that could have used the place that the move took."""
    rivals = [card for card, target in legal_moves(rules, position) if target == played.target and card != played.card]
    if played.target < SPACE:
        yield from (Reason("covered_base", card, played.target) for card in rivals)
        if any(_is_face_down(position, guest) for guest in rules.guests[played.target]):
            yield Reason("covered_for_hidden", played.target)
    elif played.target == SPACE and b"" not in position.after(played).columns:
        yield from (Reason("filled_space", card) for card in rivals)


def _about_order(position: Position, played: Step, better: list[Step]) -> Iterator[Reason]:
    if better[-1].turned and position.down[better[-1].source] > position.down[played.source]:
        yield Reason("deeper_column", better[-1].card, played.card)


def _is_face_down(position: Position, card: int) -> bool:
    return card not in position.face_up() and rank(card) >= position.foundations[suit(card)]


def _about_blocking(rules: Rules, after: Position, played: Step, better: list[Step]) -> Iterator[Reason]:
    if (blocked := first_blocked(rules, after, played, better)) is not None:
        (card, target), columns = better[blocked].move, after.face_up()
        if target >= SPACE:
            yield Reason("blocked_card", card)
        elif columns.get(card) == columns.get(target) == played.destination and played.target < SPACE:
            yield Reason("same_column", card, target)
        else:
            yield Reason("blocked", card, target)
    for card, target in (step.move for step in better if step.card == played.card and step.target != played.target):
        if target < SPACE:
            yield Reason("wrong_base", card, target)
        else:
            yield Reason("wrong_to_space" if target == SPACE else "wrong_to_foundation", card)


def _beneath(position: Position, card: int) -> bytes:
    """The face-up cards beneath a card."""
    index = position.face_up()[card]
    return position.columns[index][position.down[index] : position.columns[index].index(card)]


def _lower_beneath(position: Position, card: int) -> list[int]:
    return [each for each in _beneath(position, card) if suit(each) == suit(card) and each < card]
