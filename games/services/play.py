"""The one path for an action, from REST and sockets alike: check the version, apply, store, and only then answer."""

from datetime import datetime, timedelta
from typing import NamedTuple, NotRequired, TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from games import live
from games.actions import Action
from games.engine.deals import FACE_DOWN
from games.engine.history import History, pack_steps
from games.engine.messages import Illegal
from games.errors import Error, Refusal, game_is_won, no_such_game
from games.limits import MOST_ACTIONS, MOST_MOVES, SEARCHES
from games.models import Game, Kind, LogEntry
from games.selectors import View, view_of

from .assisting import work_out
from .storing import Batch, LogRow

LONGEST_GAP_MS = 5 * 60 * 1000


class Request(NamedTuple):
    player_id: int
    game_id: int
    action: Action
    author: live.Listener | None = None  # gets the answer, so needs no nudge
    refusal: Refusal | None = None  # the solver's, to be sent with the current view


class Answer(TypedDict):
    action_id: str | None
    game: View
    played: NotRequired[list[str]]
    error: NotRequired[Error]


def prepared(request: Request) -> Request:
    """Does any searching that an action needs. It blocks, so it must not run on the event loop or in the writer."""
    if not request.action.needs_solver:
        return request
    try:
        SEARCHES.spend(request.player_id)
        return request._replace(action=work_out(request.player_id, request.game_id, request.action))
    except Refusal as refusal:
        return request._replace(refusal=refusal)


def perform(requests: list[Request]) -> list[Answer | Refusal]:
    """A handler for the writer."""
    batch, now = Batch({request.game_id for request in requests}), timezone.now()
    answers: list[Answer | Refusal] = []
    news = []
    for request in requests:
        game = batch.games.get(request.game_id)
        if game is None or game.player_id != request.player_id:
            answers.append(no_such_game())
            continue
        if request.refusal:
            answers.append(refused(request.action.action_id, game, request.refusal))
            continue
        version = game.version
        answers.append(apply(batch, game, request.action, now))
        if game.version != version:
            news.append((live.game_topic(game.pk), request.author))
    batch.store()
    live.announce(news)
    return answers


def refused(action_id: str | None, game: Game, refusal: Refusal) -> Answer:
    return {"action_id": action_id, "game": view_of(game), "error": refusal.reply()["error"]}


def apply(batch: Batch, game: Game, action: Action, now: datetime) -> Answer:
    # An action comes without the solver's part only if the game was at another version when that was to be added.
    if action.version != game.version or (action.needs_solver and not game.won_at):
        if _is_resend(batch, game, action):
            return {"action_id": action.action_id, "game": view_of(game)}
        stale = Refusal("stale", _("This game has moved on, perhaps in another tab. Here is how it stands now."))
        return refused(action.action_id, game, stale)
    try:
        history = _next_history(game, action)
    except Refusal as refusal:
        return refused(action.action_id, game, refusal)
    if game.started_at is None and action.kind == Kind.MOVE:
        batch.starts.begin(game)
    forward = history.steps(game.depth, history.depth)
    shift, gap = history.depth - game.depth, _gap(game, action, now)
    added = b"" if action.kind == Kind.REDO else pack_steps(forward)
    batch.change(game, LogRow(game.pk, game.version + 1, action.checksum, gap, action.kind.value, shift, added))
    _advance(game, action, history, gap, now)
    return {"action_id": action.action_id, "game": view_of(game), "played": [str(step.move) for step in forward]}


def _is_resend(batch: Batch, game: Game, action: Action) -> bool:
    if action.version > game.version:
        return False
    batch.store()  # the first copy may be in this very batch
    return LogEntry.objects.filter(game=game, version=action.version + 1, checksum=action.checksum).exists()


def _next_history(game: Game, action: Action) -> History:
    if game.won_at:
        raise game_is_won()
    if game.version >= MOST_ACTIONS or game.moves >= MOST_MOVES:
        raise Refusal("too_large", _("This game has had as many moves as one game can hold. Please start a new one."))
    history = game.history
    try:
        if action.move:
            return history.play(game.rules, action.move, action.space)
        if action.kind == Kind.AUTOPLAY:
            return history.play_line(game.rules, action.line)
        if action.kind in (Kind.UNDO, Kind.REWIND):
            return history.undo(action.steps)
        if action.kind == Kind.REDO:
            return history.redo(action.steps)
        return history.restart()
    except Illegal as error:
        raise Refusal.of(error) from None


def _gap(game: Game, action: Action, now: datetime) -> int:
    if game.started_at is None:
        return 0
    return max(0, min((now - game.acted_at) // timedelta(milliseconds=1), action.active_ms, LONGEST_GAP_MS))


def _advance(game: Game, action: Action, history: History, gap: int, now: datetime) -> None:
    shift = history.depth - game.depth
    if shift > 0:
        game.moves += shift
        game.turned = max(game.turned, FACE_DOWN - sum(history.position.down))
        if game.started_at is None:
            game.started_at, game.day = now, timezone.localdate(now)
    elif action.kind == Kind.UNDO:
        game.undos -= shift
    game.history = history
    game.version += 1
    game.assisted |= action.solved
    game.milliseconds += gap
    game.acted_at = now
    if history.position.won:
        game.won_at, game.ranked = now, game.daily == timezone.localdate(now)
