"""Finds the move that lost a game."""

from typing import TypedDict

from django.utils.translation import gettext as _

from games.engine.advice import TurningPoint, explain
from games.engine.verdicts import Verdict
from games.models import Game
from games.services.solver_pool import bisect
from games.shapes import View, view_of
from games.wording import say

from .hints import mark_assisted


class Review(TypedDict):
    verdict: Verdict  # of the position as it stands
    last_winnable: int | None  # after this many moves of the line
    first_lost: int | None
    mistake: str | None  # the move between the two, if they are one apart
    better: str | None  # a move that wins from the last winnable position
    summary: str
    game: View


def review(game: Game) -> Review:
    """What it says would help in an unfinished game, so that game becomes assisted."""
    history, point = game.history, TurningPoint(game.depth, None, [])
    if not game.won_at:
        point = bisect(game.rules, history)
    view = view_of(game) if game.won_at else mark_assisted(game)
    winnable, lost, line = point
    words, mistake, better = [_summary(game, point, history.depth)], None, None
    if winnable is not None and winnable < history.depth:
        better = str(line[0].move)
        words += [_("This would have kept the win:"), say(explain(history.at(winnable).position, line[0])[0])]
        if lost == winnable + 1:
            mistake = str(history.steps(winnable, lost)[0].move)
    return {
        "verdict": "winnable" if winnable == history.depth else "unknown" if lost is None else "lost",
        "last_winnable": winnable,
        "first_lost": lost,
        "mistake": mistake,
        "better": better,
        "summary": " ".join(words),
        "game": view,
    }


def _summary(game: Game, point: TurningPoint, depth: int) -> str:
    winnable, lost, _line = point
    if game.won_at:
        return _("You won, so no move on this line lost the game.")
    if winnable == depth:
        return _("No move has lost this game. It can still be won.")
    if lost == 0:
        return _("This deal could not be won from the start. It was nothing you did.")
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
