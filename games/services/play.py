"""Applies actions, from REST, sockets and outboxes alike. An action is answered only after it is committed."""

import zlib
from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import NotRequired, TypedDict, cast

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.errors import Error, RequestError, game_is_won, stale
from games.common.limits import ACTIONS_BY_ADDRESS, MOST_ACTIONS, MOST_MOVES, SEARCHES, STEPS, counted_once
from games.engine.deals import FACE_DOWN
from games.engine.history import STEP_BYTES, History, pack_steps
from games.engine.messages import Illegal
from games.engine.position import Step
from games.inputs.actions import NEEDS_SOLVER, Action
from games.models import Game, Kind, LogEntry
from games.players import current_game, results
from games.selectors.games import own_game
from games.selectors.representations import View, view_of
from games.sockets.topics import Listener
from games.store.batch import Batch
from games.store.writer import Work, writer

from .hints import SolvedAction, resolve_with_solver

LONGEST_GAP_MS = 5 * 60 * 1000
_MILLISECOND = timedelta(milliseconds=1)


class Answer(TypedDict):
    action_id: str | None
    game: View
    played: NotRequired[list[str]]
    error: NotRequired[Error]


def act(player_id: int, address: str, game_id: int, action: Action, author: Listener | None = None) -> Answer:
    """Plays one action. It blocks while the solver works, if the action needs that, and then until the commit."""
    if action.kind in NEEDS_SOLVER and (game := own_game(player_id, game_id)).version == action.version:
        try:
            SEARCHES.consume(player_id)
            action = resolve_with_solver(game, action)
        except RequestError as error:
            return refused(action.action_id, own_game(player_id, game_id), error)
    return writer.run(action_job(player_id, address, game_id, action, author), player_id, games=[game_id])


def action_job(player_id: int, address: str, game_id: int, action: Action, author: Listener | None) -> Work[Answer]:
    """Checks the address's rate limit, and returns the job for the writer. `author` is the socket that sent it."""
    ACTIONS_BY_ADDRESS.consume(address)
    return counted_once(partial(perform, player_id, game_id, action, author))


def perform(player_id: int, game_id: int, action: Action, author: Listener | None, batch: Batch) -> Answer:
    game = batch.own(player_id, game_id)
    try:
        played = [apply(batch, game, new, batch.now) for new in new_actions(game, [action])]
    except RequestError as error:
        return refused(action.action_id, game, error)
    answer: Answer = {"action_id": action.action_id, "game": view_of(game)}
    if played:  # It is empty for a resend.
        batch.show(game, author)
        answer["played"] = [str(step.move) for step in played[0]]
    return answer


def refused(action_id: str | None, game: Game, error: RequestError) -> Answer:
    return {"action_id": action_id, "game": view_of(game), "error": error.reply()["error"]}


def new_actions(game: Game, actions: Sequence[Action]) -> Sequence[Action]:
    """Of actions with consecutive versions, those not yet stored. Raises `stale` if they do not continue the game."""
    resent = [action for action in actions if action.version < game.version]
    new = actions[len(resent) :]
    # Each action builds on the one before, so if the last resent action is in the log then the others are too.
    if (resent and not _is_logged(game, resent[-1])) or (new and new[0].version != game.version):
        raise stale()
    return new


def apply(batch: Batch, game: Game, action: Action, now: datetime) -> list[Step]:
    """Applies one action without checking its version, and returns the moves made. If it raises, nothing changed."""
    history = _next_history(game, action)
    forward = [] if action.kind == Kind.RECALL else history.steps(game.depth, history.depth)
    gap = _elapsed_ms(game, action, now)
    batch.log(
        game_id=game.pk,
        version=game.version + 1,
        checksum=action.checksum,
        gap=gap,
        kind=action.kind.value,
        shift=history.depth - game.depth,
        steps=b"" if action.kind == Kind.REDO else pack_steps(forward),
    )
    if game.left_at:
        current_game.make_current(batch, game)
    if action.kind in NEEDS_SOLVER and cast(SolvedAction, action).assisted:
        results.note_help(batch, game, now)
    _advance(game, action, history, gap, now)
    return forward


def _is_logged(game: Game, action: Action) -> bool:
    return LogEntry.objects.filter(game=game, version=action.version + 1, checksum=action.checksum).exists()


def _next_history(game: Game, action: Action) -> History:
    if game.won_at:
        raise game_is_won()
    if game.version >= MOST_ACTIONS or game.moves >= MOST_MOVES:
        raise RequestError("too_large", _("This game has reached the move limit. Please start a new game."))
    if (steps := _moves_crossed(game, action)) > 1:
        # A long jump takes some milliseconds, during which the writer can store nobody else's moves.
        STEPS.consume(game.player_id, steps)
    try:
        match action.kind:
            case Kind.MOVE if action.move:
                return game.history.play(game.rules, action.move, action.space)
            case Kind.UNDO:
                return game.history.undo(action.steps)
            case Kind.REDO:
                return game.history.redo(action.steps)
            case Kind.RECALL:
                return game.history.recall()
            case Kind.RESTART:
                return game.history.restart()
            case Kind.AUTOPLAY if isinstance(action, SolvedAction):
                return game.history.play_line(game.rules, action.moves)
            case Kind.REWIND if isinstance(action, SolvedAction):
                return game.history.undo(action.steps)
            case _:  # `act` did not ask the solver, because the game was then at another version.
                raise stale()
    except Illegal as error:
        raise RequestError.of(error) from None


def _moves_crossed(game: Game, action: Action) -> int:
    if action.kind in (Kind.RESTART, Kind.RECALL):
        return game.depth + (len(game.kept) // STEP_BYTES if action.kind == Kind.RECALL else 0)
    return min(action.steps, len(game.line) // STEP_BYTES)


def _elapsed_ms(game: Game, action: Action, now: datetime) -> int:
    """The milliseconds that the action adds to the game's clock."""
    if game.started_at is None:
        return 0
    if action.active_ms is None:
        claimed = (now - game.acted_at) // _MILLISECOND
    else:  # An action may be sent long after it was played, but the clock cannot exceed the time since the deal.
        claimed = min(action.active_ms, (now - game.dealt_at) // _MILLISECOND - game.milliseconds)
    return max(0, min(claimed, LONGEST_GAP_MS))


def _advance(game: Game, action: Action, history: History, gap: int, now: datetime) -> None:
    shift = history.depth - game.depth
    if shift > 0 and action.kind != Kind.RECALL:  # Recalled moves were counted when they were first made.
        game.moves += shift
        game.turned = max(game.turned, FACE_DOWN - sum(history.position.down))
        if game.started_at is None:
            game.started_at, game.day = now, timezone.localdate(now)
            results.note_first_move(game)
        results.note_progress(game, sum(history.position.foundations), now)
    elif action.kind == Kind.UNDO:
        game.undos -= shift
    game.history = history
    game.version += 1
    game.fingerprint = zlib.crc32(action.action_id.encode(), game.fingerprint)
    game.milliseconds += gap
    game.acted_at = now
    if history.position.won:
        game.won_at = now
        results.note_win(game, now)
