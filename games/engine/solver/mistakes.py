"""Whether a move that lost a game was a mistake or bad luck, going by what its player could see."""

from ..cards import rank, suit
from ..position import Position, Step
from ..puzzles import without_peeking
from ..rules import Rules
from ..verdicts import MoveComparison
from .odds import odds_of
from .traps import trapped_cards

_LAYOUTS = 100


def compare_moves(rules: Rules, position: Position, played: Step, better: Step) -> MoveComparison:
    """Compares the odds after each move on the same sampled layouts. A card that either turns stays unknown."""
    puzzle, after = without_peeking(position), position.after(played)
    as_played, at_best = [
        odds_of(rules, puzzle._replace(position=puzzle.position.after(step)), _LAYOUTS, effort=0).win_rate
        for step in (played, better)
    ]
    # A card that the move turned is left unseen, so that the trap is one that could have been foreseen.
    trapped = trapped_cards(rules, puzzle._replace(position=puzzle.position.after(played)))
    return MoveComparison(
        as_played, at_best, len(puzzle.unseen), max(trapped, key=lambda card: _obviousness(after, card), default=None)
    )


def _obviousness(position: Position, card: int) -> tuple[bool, int]:
    """Ranks a trapped card by how easy its trap is to see.

    The clearest is a card lying above a lower one of its suit. Ties go to the topmost card, since the cards beneath are
    trapped only because of it.
    """
    index = position.face_up()[card]
    beneath = position.columns[index][position.down[index] : position.columns[index].index(card)]
    return any(suit(each) == suit(card) and rank(each) < rank(card) for each in beneath), len(beneath)
