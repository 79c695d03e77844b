"""Finds the move that lost a game, and tells a mistake from bad luck."""

from typing import TypedDict

from django.utils.translation import gettext as _

from games.common.translation import card_name, translate_message
from games.engine.advice import TurningPoint, describe
from games.engine.cards import NAMES
from games.engine.purposes import one_purpose_at_a_time
from games.engine.verdicts import MoveComparison, Verdict
from games.models import Game
from games.selectors.representations import View, view_of
from games.services.solver_pool import bisect, blame

from .hints import loss_message, mark_assisted


class Chances(TypedDict):
    """The probability of a win after each move, over the possible layouts of the cards that were face down."""

    played: float
    better: float


class Review(TypedDict):
    verdict: Verdict  # of the line's last position
    last_winnable: int | None  # after this many moves of the line
    first_lost: int | None
    mistake: str | None  # the move between the two, if they are one apart
    better: str | None  # a move that wins from the last winnable position
    luck: bool | None  # whether the mistake looked as good as the better move
    odds: Chances | None
    trapped: str | None  # a card that the mistake plainly trapped
    summary: str
    game: View


def review(game: Game) -> Review:
    """Reviews a game. An unfinished game is marked as assisted, because the review would help to win it."""
    history = game.history.as_played()
    point = TurningPoint(history.depth, None, []) if game.won_at else bisect(game.rules, history)
    winnable, lost, line = point
    sentences, mistake, better, comparison = [_summary(game, point, history.depth)], None, None, None
    if winnable is not None and winnable < history.depth:
        position = history.at(winnable).position
        better = one_purpose_at_a_time(game.rules, position, line)[0]
        if lost == winnable + 1:
            (mistake,) = history.steps(winnable, lost)
            comparison = blame(game.rules, position, mistake, better)
            sentences += _judgement(comparison)
        sentences += [_("This would have kept the win:"), translate_message(describe(better))]
    return {
        "verdict": "winnable" if winnable == history.depth else "unknown" if lost is None else "lost",
        "last_winnable": winnable,
        "first_lost": lost,
        "mistake": str(mistake.move) if mistake else None,
        "better": str(better.move) if better else None,
        "luck": _is_luck(comparison) if comparison else None,
        "odds": {"played": comparison.played, "better": comparison.better} if comparison else None,
        "trapped": NAMES[comparison.trapped] if comparison and comparison.trapped is not None else None,
        "summary": " ".join(sentences),
        "game": view_of(game) if game.won_at else mark_assisted(game),
    }


def _tenths(probability: float) -> int:
    return int(10 * probability + 0.5)


def _is_luck(comparison: MoveComparison) -> bool:
    """A small difference is within the sample's noise, and no player could be asked to see it."""
    looked_worse = comparison.better - comparison.played > 0.05 and _tenths(comparison.better) > _tenths(
        comparison.played
    )
    return comparison.trapped is None and not looked_worse


def _judgement(comparison: MoveComparison) -> list[str]:
    if comparison.trapped is not None:
        return [_("Your move trapped the %s: it could never move again.") % card_name(comparison.trapped)]
    if _is_luck(comparison):
        return [_("You could not have known: on the cards that you could see, your move was about as good.")]
    if comparison.unseen < 2:
        return []
    played, better = _tenths(comparison.played), _tenths(comparison.better)
    text = _("Of the ways the hidden cards might lie, it wins %(played)d in 10, and a better move %(better)d in 10.")
    verdict = _("That was mostly bad luck.") if better - played < 2 else _("It was a mistake.")
    return [verdict, text % {"played": played, "better": better}]


def _summary(game: Game, point: TurningPoint, depth: int) -> str:
    winnable, lost, _line = point
    if game.won_at:
        return _("You won, so there is no losing move to show.")
    if winnable == depth:
        return _("No move has lost this game. It can still be won.")
    if lost == 0:
        return loss_message(lost_from_start=True)
    if winnable is None and lost is None:
        return _("The solver could not decide whether this game can be won.")
    if winnable is None:
        return _("It was lost by move %d. The solver could not decide whether it could be won before that.") % lost
    if lost is None:
        return _("It could be won until move %d. After that the solver could not decide.") % (winnable + 1)
    if lost == winnable + 1:
        return _("Move %d turned a game that could be won into a lost one.") % lost
    text = _("It was lost by one of moves %(first)d to %(last)d. The solver could not decide which.")
    return text % {"first": winnable + 1, "last": lost}
