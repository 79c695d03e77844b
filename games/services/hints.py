"""Hint, Rewind and Auto Play. Searches run before anything is written, never in the writer."""

from functools import partial
from typing import TypedDict

from django.utils.translation import gettext as _

from games.engine.advice import explain, rest_of_line, sensible_step
from games.engine.history import pack_steps, unpack_steps
from games.engine.legal import step_for
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.verdicts import Verdict
from games.errors import Refusal, game_is_won
from games.inputs.actions import Action
from games.models import Game, Kind, Plan
from games.shapes import View, view_of
from games.store.batch import Batch
from games.store.writer import writer
from games.wording import say

from .solver_pool import SEARCH_BUDGET, bisect, shortened, solve


class Hint(TypedDict):
    verdict: Verdict
    move: str | None
    reason: str
    game: View


def hint(game: Game) -> Hint:
    if game.won_at:
        raise game_is_won()
    history, (verdict, moves, plan) = game.history, _solution(game)
    if verdict == "lost":
        step, words = None, [_("This position can no longer be won. That happens to everyone.")]
    elif verdict == "winnable":
        step, words = step_for(game.rules, history.position, moves[0]), []
    else:
        step = sensible_step(game.rules, history)
        words = [_("I am not sure that this wins.") if step else _("I am not sure what is best here. Try Undo.")]
    words += map(say, explain(history.position, step)) if step else []
    view = mark_assisted(game, hints=1, plan=plan)
    return {"verdict": verdict, "move": str(step.move) if step else None, "reason": " ".join(words), "game": view}


def _solution(game: Game) -> tuple[Verdict, list[Move], Plan | None]:
    """Keeps to the last plan while the player does: a fresh search each time could lead round in circles."""
    position, plan = game.history.position, Plan.objects.filter(game=game).first()
    if plan and (rest := rest_of_line(Position.unpack(bytes(plan.position)), unpack_steps(bytes(plan.line)), position)):
        return "winnable", rest, None
    verdict, line, _positions = solve(game.rules, position, SEARCH_BUDGET)
    line = shortened(game.rules, position, line)
    plan = Plan(game=game, position=game.position, line=pack_steps(line)) if line else None
    return verdict, [step.move for step in line], plan


def mark_assisted(game: Game, hints: int = 0, plan: Plan | None = None) -> View:
    """Whatever the solver has found, a refusal too, the game is marked before the player hears of it."""
    return writer.run(partial(_mark, game, hints, plan), game.player_id, games=[game.pk])


def _mark(asked: Game, hints: int, plan: Plan | None, batch: Batch) -> View:
    game = batch.own(asked.player_id, asked.pk)
    if game.won_at:
        raise game_is_won()
    game.assisted, game.hints = True, game.hints + hints
    if plan:
        plan.save()
    return view_of(game)


def work_out(game: Game, action: Action) -> Action:
    """Gives an Auto Play its moves, or a Rewind its steps. They are then played, and checked, like anyone's."""
    if game.won_at:
        raise game_is_won()
    if action.kind == Kind.AUTOPLAY and any(game.history.position.down):
        raise Refusal("illegal", _("Auto Play can finish the game once every card is face up."))
    try:
        if action.kind == Kind.AUTOPLAY:
            return action._replace(moves=_finish(game))
        return action._replace(steps=_way_back(game))
    except Refusal:
        mark_assisted(game)
        raise


def _finish(game: Game) -> tuple[Move, ...]:
    verdict, moves, _plan = _solution(game)
    if verdict == "lost":
        raise Refusal("illegal", _("This position can no longer be won, so Auto Play cannot finish it."))
    if verdict == "unknown":
        raise Refusal("illegal", _("Auto Play has not found a sure win from here. Play on a little, and try again."))
    return tuple(moves)


def _way_back(game: Game) -> int:
    point = bisect(game.rules, game.history)
    if point.first_lost == 0:
        raise Refusal("illegal", _("This deal could not be won from the start. It was nothing you did."))
    if point.last_winnable is None:
        raise Refusal("illegal", _("I could not find an earlier position that is sure to win."))
    return game.depth - point.last_winnable
