"""The one path for an action, from REST and sockets alike: check the version, apply, store, and only then answer."""

from datetime import datetime, timedelta
from functools import partial
from typing import NotRequired, TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.errors import Error, RequestError, game_is_won, stale
from games.common.limits import MOST_ACTIONS, MOST_MOVES, SEARCHES, STEPS
from games.engine.deals import FACE_DOWN
from games.engine.history import STEP_BYTES, History, pack_steps
from games.engine.messages import Illegal
from games.engine.position import Step
from games.inputs.actions import BY_SOLVER, Action
from games.models import Game, Kind, LogEntry
from games.players import current_game, repeats
from games.selectors.games import own_game
from games.selectors.representations import View, view_of
from games.sockets.topics import Listener
from games.store.batch import Batch
from games.store.writer import writer

from .hints import resolve_with_solver

LONGEST_GAP_MS = 5 * 60 * 1000
_MILLISECOND = timedelta(milliseconds=1)


class Answer(TypedDict):
    action_id: str | None
    game: View
    played: NotRequired[list[str]]
    error: NotRequired[Error]


def act(player_id: int, game_id: int, action: Action, author: Listener | None = None) -> Answer:
    """Waits for the solver, if the action needs it, and then for the commit."""
    if action.kind in BY_SOLVER:
        game = own_game(player_id, game_id)
        if game.version != action.version:
            return _out_of_turn(game, action)
        try:
            SEARCHES.consume(player_id)
            action = resolve_with_solver(game, action)
        except RequestError as refusal:
            return refused(action.action_id, own_game(player_id, game_id), refusal)
    return writer.run(partial(perform, player_id, game_id, action, author), player_id, games=[game_id])


def perform(player_id: int, game_id: int, action: Action, author: Listener | None, batch: Batch) -> Answer:
    game = batch.own(player_id, game_id)
    if action.version != game.version:
        return _out_of_turn(game, action)
    try:
        forward = apply(batch, game, action, batch.now)
    except RequestError as refusal:
        return refused(action.action_id, game, refusal)
    batch.show(game, author)
    return {"action_id": action.action_id, "game": view_of(game), "played": [str(step.move) for step in forward]}


def refused(action_id: str | None, game: Game, refusal: RequestError) -> Answer:
    return {"action_id": action_id, "game": view_of(game), "error": refusal.reply()["error"]}


def apply(batch: Batch, game: Game, action: Action, now: datetime) -> list[Step]:
    """Plays an action for the game's own version, and returns its moves forward. A refusal changes nothing."""
    history = _next_history(game, action)
    forward = [] if action.kind == Kind.RECALL else history.steps(game.depth, history.depth)
    gap, was_started = _gap(game, action, now), game.started_at
    batch.log(
        game_id=game.pk,
        version=game.version + 1,
        checksum=action.checksum,
        gap=gap,
        kind=action.kind.value,
        shift=history.depth - game.depth,
        steps=b"" if action.kind == Kind.REDO else pack_steps(forward),
    )
    _advance(game, action, history, gap, now)
    if game.left_at:
        current_game.make_current(batch, game)
    if game.repeat and (game.daily or not was_started):
        repeats.settle(batch, game.player_id, [game.deal])
    return forward


def is_resend(game: Game, action: Action) -> bool:
    first_copy = LogEntry.objects.filter(game=game, version=action.version + 1, checksum=action.checksum)
    return action.version < game.version and first_copy.exists()


def _out_of_turn(game: Game, action: Action) -> Answer:
    if is_resend(game, action):
        return {"action_id": action.action_id, "game": view_of(game)}
    return refused(action.action_id, game, stale())


def _next_history(game: Game, action: Action) -> History:
    if game.won_at:
        raise game_is_won()
    if game.version >= MOST_ACTIONS or game.moves >= MOST_MOVES:
        raise RequestError(
            "too_large", _("This game has had as many moves as one game can hold. Please start a new one.")
        )
    if (steps := _steps_walked(game, action)) > 1:
        STEPS.consume(game.player_id, steps)  # the writer is everyone's, and a long jump takes it some milliseconds
    try:
        match action.kind:
            case Kind.MOVE:
                return game.history.play(game.rules, action.moves[0], action.space)
            case Kind.AUTOPLAY:
                return game.history.play_line(game.rules, action.moves)
            case Kind.UNDO | Kind.REWIND:
                return game.history.undo(action.steps)
            case Kind.REDO:
                return game.history.redo(action.steps)
            case Kind.RECALL:
                return game.history.recall()
            case _:
                return game.history.restart()
    except Illegal as error:
        raise RequestError.of(error) from None


def _steps_walked(game: Game, action: Action) -> int:
    if action.kind in (Kind.RESTART, Kind.RECALL):
        return game.depth + (len(game.kept) // STEP_BYTES if action.kind == Kind.RECALL else 0)
    return min(action.steps, len(game.line) // STEP_BYTES)


def _gap(game: Game, action: Action, now: datetime) -> int:
    if game.started_at is None:
        return 0
    if action.active_ms is None:
        claimed = (now - game.acted_at) // _MILLISECOND
    else:  # it may have been played long before it was sent, but not before the deal
        claimed = min(action.active_ms, (now - game.dealt_at) // _MILLISECOND - game.milliseconds)
    return max(0, min(claimed, LONGEST_GAP_MS))


def _advance(game: Game, action: Action, history: History, gap: int, now: datetime) -> None:
    shift = history.depth - game.depth
    if shift > 0 and action.kind != Kind.RECALL:  # its moves were counted when they were made
        game.moves += shift
        game.turned = max(game.turned, FACE_DOWN - sum(history.position.down))
        if game.started_at is None:
            game.started_at, game.day = now, timezone.localdate(now)
    elif action.kind == Kind.UNDO:
        game.undos -= shift
    game.history = history
    game.version += 1
    game.assisted |= action.assisted
    game.milliseconds += gap
    game.acted_at = now
    if history.position.won:
        game.won_at, game.ranked = now, game.daily == timezone.localdate(now)
