"""Everything that the solver does for a player. Searches run here, on the caller's thread, never in the writer."""

from functools import partial
from typing import TypedDict

from django.utils.translation import gettext as _

from games import changes
from games.actions import Action
from games.engine.advice import explain, rest_of_line, sensible_step, turning_point
from games.engine.history import pack_steps, unpack_steps
from games.engine.position import Position, Step
from games.engine.verdicts import Solution, Verdict
from games.errors import Refusal, game_is_won
from games.models import Game, Kind, Plan
from games.selectors import View, own_game, view_of
from games.solving import SEARCH_BUDGET, solver_slot
from games.wording import say
from games.writer import writer


class Hint(TypedDict):
    verdict: Verdict
    move: str | None
    reason: str
    game: View


def hint(game: Game) -> Hint:
    if game.won_at:
        raise game_is_won()
    history, solution = game.history, _solution(game)
    step: Step | None = None
    if solution.verdict == "lost":
        words = [_("This position can no longer be won. That happens to everyone.")]
    elif solution.verdict == "winnable":
        step, words = solution.line[0], []
    else:
        step = sensible_step(game.rules, history)
        words = [_("I am not sure that this wins.") if step else _("I am not sure what is best here. Try Undo.")]
    words += map(say, explain(history.position, step)) if step else []
    plan = Plan(game=game, position=game.position, line=pack_steps(solution.line)) if solution.positions else None
    noted = writer.run(partial(note_help, game, hints=1, plan=plan if solution.line else None))
    move = str(step.move) if step else None
    return {"verdict": solution.verdict, "move": move, "reason": " ".join(words), "game": view_of(noted)}


def _solution(game: Game) -> Solution:
    """Keeps to the last line given while the player does: a fresh search each time could lead round in circles."""
    position, plan = game.history.position, Plan.objects.filter(game=game).first()
    if plan and (rest := rest_of_line(Position.unpack(bytes(plan.position)), unpack_steps(bytes(plan.line)), position)):
        return Solution("winnable", rest, positions=0)
    with solver_slot() as solve:
        return solve(game.rules, position, SEARCH_BUDGET)


def note_help(asked: Game, hints: int = 0, plan: Plan | None = None) -> Game:
    """Marks a game as assisted, before the player hears anything. Call this inside the writer."""
    game = own_game(asked.player_id, asked.pk, lock=True)
    if game.won_at:
        raise game_is_won()
    changes.update(game, assisted=True, hints=game.hints + hints)
    if plan:
        plan.save()
    return game


def work_out(player_id: int, game_id: int, action: Action) -> Action:
    """Adds the solver's part to an Auto Play or a Rewind. The writer checks the version again, and every move."""
    game = own_game(player_id, game_id)
    if game.version != action.version or game.won_at:
        return action
    return _with_finish(game, action) if action.kind == Kind.AUTOPLAY else _with_way_back(game, action)


def _with_finish(game: Game, action: Action) -> Action:
    if any(game.history.position.down):
        raise Refusal("illegal", _("Auto Play can finish the game once every card is face up."))
    solution = _solution(game)
    if solution.verdict == "winnable":
        return action._replace(solved=True, line=tuple(step.move for step in solution.line))
    if solution.verdict == "unknown":
        raise Refusal("illegal", _("Auto Play has not found a sure win from here. Play on a little, and try again."))
    writer.run(partial(note_help, game))
    raise Refusal("illegal", _("This position can no longer be won, so Auto Play cannot finish it."))


def _with_way_back(game: Game, action: Action) -> Action:
    with solver_slot() as solve:
        point = turning_point(game.rules, game.history, solve)
    if point.last_winnable is not None:
        return action._replace(solved=True, steps=game.depth - point.last_winnable)
    if point.first_lost == 0:
        raise Refusal("illegal", _("This deal could not be won from the start. It was nothing you did."))
    raise Refusal("illegal", _("I could not find an earlier position that is sure to win."))
