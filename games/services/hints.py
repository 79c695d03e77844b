"""Hint, Rewind and Auto Play. Searches run before the write is submitted, so they never hold up the writer."""

from functools import partial
from typing import Any, TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.errors import RequestError, game_is_won
from games.common.translation import translate_message
from games.engine.accuracy import MISTAKE
from games.engine.advice import describe, rest_of_line, sensible_step
from games.engine.deals import deal
from games.engine.finish import clear_finish
from games.engine.history import pack_steps, unpack_steps
from games.engine.legal import steps_for
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.purposes import Purpose, one_purpose_at_a_time, purpose_of
from games.engine.puzzles import nothing_hidden
from games.engine.verdicts import Verdict
from games.inputs.actions import Action
from games.models import Game, Kind, Plan
from games.players import results
from games.selectors.knowledge import knowledge_of
from games.selectors.representations import View, view_of
from games.store.batch import Batch
from games.store.writer import writer

from .solver_pool import SEARCH_BUDGET, bisect, findable_win, shortened, solve


class SolvedAction(Action):
    """An Auto Play with its `moves` filled in, or a Rewind with its `steps`. Clients cannot send one."""

    moves: tuple[Move, ...] = ()
    assisted: bool = False


class Outlook(TypedDict):
    verdict: Verdict
    reason: str
    lost_from_the_start: bool
    game: View


class Hint(Outlook):
    move: str | None
    plan: list[str]  # The move and those that follow, up to the next card turned, column emptied or card sent home.
    peeked: bool  # True if another plan looks clearly better on the visible cards.


def outlook(game: Game) -> Outlook:
    """Whether the game can still be won, and no more."""
    if game.won_at:
        raise game_is_won()
    verdict = "winnable" if _saved_plan(game)[0] else solve(game.rules, game.history.position, SEARCH_BUDGET).verdict
    lost_from_start = verdict == "lost" and _was_dealt_lost(game)
    reason = {
        "winnable": _("Yes, you can still win."),
        "lost": loss_message(lost_from_start),
        "unknown": _("We could not work that out."),
    }
    return {
        "verdict": verdict,
        "reason": reason[verdict],
        "lost_from_the_start": lost_from_start,
        "game": mark_assisted(game),
    }


def hint(game: Game) -> Hint:
    if game.won_at:
        raise game_is_won()
    history, (verdict, moves, plan) = game.history, _solution(game)
    lost_from_start, steps = verdict == "lost" and _was_dealt_lost(game), []
    if verdict == "lost":
        reason = loss_message(lost_from_start)
    elif verdict == "winnable":
        purpose = purpose_of(game.rules, history.position, moves)
        steps, reason = purpose.steps, f"{translate_message(describe(purpose.steps[0]))} {_explain(purpose)}"
        if plan and plan.peeked:
            reason += " " + _("This hint uses the face-down cards.")
    elif guess := sensible_step(game.rules, history):
        steps, reason = [guess], translate_message(describe(guess)) + " " + _("This may not lead to a win.")
    else:
        reason = _("No good move was found. Try Undo.")
    return {
        "verdict": verdict,
        "move": str(steps[0].move) if steps else None,
        "plan": [str(step.move) for step in steps],
        "peeked": bool(plan and plan.peeked),
        "reason": reason,
        "lost_from_the_start": lost_from_start,
        "game": mark_assisted(game, hints=1, plan=plan),
    }


def _explain(purpose: Purpose) -> str:
    more, run = len(purpose.steps) - 1, purpose.run
    if purpose.gain == "win":
        now = _("This wins the game.")
        later = ngettext("After one more move, you will win.", "After %(more)d more moves, you will win.", more)
    elif purpose.gain == "turn":
        now = _("This turns over a card in column %(column)d.")
        later = ngettext(
            "After one more move, a card in column %(column)d will turn over.",
            "After %(more)d more moves, a card in column %(column)d will turn over.",
            more,
        )
    elif purpose.gain == "space":
        now = _("This empties column %(column)d.")
        later = ngettext(
            "After one more move, column %(column)d will be empty.",
            "After %(more)d more moves, column %(column)d will be empty.",
            more,
        )
    else:
        now = _("%(run)d cards can go to the foundations.") if run > 1 else _("No other card needs it.")
        later = (
            ngettext(
                "After one more move, a card can go to the foundation.",
                "After %(more)d more moves, a card can go to the foundation.",
                more,
            )
            if run == 1
            else ngettext(
                "After one more move, %(run)d cards can go to the foundations.",
                "After %(more)d more moves, %(run)d cards can go to the foundations.",
                more,
            )
        )
    return (later if more else now) % {"more": more, "run": run, "column": purpose.steps[-1].source + 1}


def loss_message(lost_from_start: bool) -> str:
    if lost_from_start:
        return _("This deal was impossible to win from the start.")
    return _("This game can no longer be won.")


def _was_dealt_lost(game: Game) -> bool:
    return solve(game.rules, deal(int(game.deal)), SEARCH_BUDGET).verdict == "lost"


def _saved_plan(game: Game) -> tuple[list[Move], Plan | None]:
    """The rest of the last hint's line, if the player has followed it."""
    if not (plan := Plan.objects.filter(game=game).first()):
        return [], None
    start = Position.unpack(bytes(plan.position))
    return rest_of_line(start, unpack_steps(bytes(plan.line)), game.history.position), plan


def _solution(game: Game) -> tuple[Verdict, list[Move], Plan | None]:
    """A new search for each hint could go in circles, so a line is replaced only once it has turned a card."""
    (rest, saved), position = _saved_plan(game), game.history.position
    if rest and saved and sum(Position.unpack(bytes(saved.position)).down) == sum(position.down):
        return "winnable", rest, saved
    known = knowledge_of(game).known(position)
    line, cost = ([], 0.0) if nothing_hidden(position, known) else findable_win(game.rules, position, known)
    if not line:
        verdict, line, _positions = solve(game.rules, position, SEARCH_BUDGET)
        if verdict == "lost" or not (line or rest):
            return verdict, [], None
        line = shortened(game.rules, position, line) or steps_for(game.rules, position, rest)
        line = one_purpose_at_a_time(game.rules, position, line)
    plan = Plan(game=game, position=game.position, line=pack_steps(line), peeked=cost >= MISTAKE)
    return "winnable", [step.move for step in line], plan


def mark_assisted(game: Game, hints: int = 0, plan: Plan | None = None) -> View:
    """Marks the game as assisted. Call it before telling the player anything that the solver found, even a loss."""
    return writer.run(partial(_mark, game, hints, plan), game.player_id, games=[game.pk])


def _mark(loaded: Game, hints: int, plan: Plan | None, batch: Batch) -> View:
    game = batch.own(loaded.player_id, loaded.pk)
    if game.won_at:
        raise game_is_won()
    results.note_help(batch, game, batch.now)
    game.hints += hints
    if plan:
        plan.save()
    return view_of(game)


def resolve_with_solver(game: Game, action: Action) -> SolvedAction:
    """Works out an Auto Play's moves or a Rewind's steps, which are then checked and applied like any action's."""
    if game.won_at:
        raise game_is_won()
    if action.kind == Kind.AUTOPLAY and any(game.history.position.down):
        raise RequestError("illegal", _("Auto Play can finish the game when all cards are face up."))
    if action.kind == Kind.AUTOPLAY and (moves := clear_finish(game.rules, game.history.position)):
        return _solved(action, moves=tuple(moves))  # The solver has no part in this, so it is not help.
    try:
        if action.kind == Kind.AUTOPLAY:
            return _solved(action, moves=_finish(game), assisted=True)
        return _solved(action, steps=_steps_to_winnable(game), assisted=True)
    except RequestError as error:
        if error.code == "illegal":  # The error reveals the solver's verdict, which counts as help.
            mark_assisted(game)
        raise


def _solved(action: Action, **fields: Any) -> SolvedAction:
    return SolvedAction.model_construct(**dict(action) | fields)


def _finish(game: Game) -> tuple[Move, ...]:
    verdict, moves, _plan = _solution(game)
    if verdict == "lost":
        raise RequestError("illegal", _("This game can no longer be won, so Auto Play cannot finish it."))
    if verdict == "unknown":
        raise RequestError("illegal", _("Auto Play could not find a way to win. Make a few more moves and try again."))
    return tuple(moves)


def _steps_to_winnable(game: Game) -> int:
    point = bisect(game.rules, game.history)
    if point.first_lost == 0:
        raise RequestError("illegal", loss_message(lost_from_start=True))
    if point.last_winnable is None:
        raise RequestError("illegal", _("No earlier winnable position was found."))
    return game.depth - point.last_winnable
