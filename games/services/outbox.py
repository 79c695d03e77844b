"""Confirms what a page has already played. Each action goes the one way, through `play.apply`."""

from datetime import datetime, timedelta
from functools import partial
from typing import NotRequired, TypedDict

from games.common.errors import Error, RequestError, no_such_game, stale
from games.common.limits import ARRIVALS, OUTBOX
from games.common.tickets import Ticket
from games.engine.levels import ungraded
from games.inputs.runs import Run
from games.models import Daily, Game, Source
from games.players import current_game
from games.selectors.games import daily_game, wins_by_variant
from games.selectors.representations import Copy, View, copy_of, view_of
from games.sockets.topics import Listener
from games.store.batch import Batch
from games.store.writer import Work

from . import play
from .deal import add_game, fresh_game

_BYTES_PER_USE = 300  # of a line that is copied, which takes about as long as an action


class Receipt(TypedDict):
    """For one run."""

    game: NotRequired[View]
    copy: NotRequired[Copy]  # if it was asked for, or the page may know less than the server
    wins: NotRequired[dict[str, int]]  # the player's, by variant, if this game is won
    error: NotRequired[Error]  # the actions before the one refused stand


class Receipts(TypedDict):
    outbox: list[Receipt]


def job_for(player_id: int, runs: list[Run], author: Listener | None = None) -> tuple[Work[Receipts], list[int]]:
    """The writer's work, and the games to load for it."""
    OUTBOX.consume(player_id, sum(1 + len(run.actions) for run in runs))
    return partial(_confirm, player_id, runs, author), [run.game_id for run in runs if run.game_id]


def _confirm(player_id: int, runs: list[Run], author: Listener | None, batch: Batch) -> Receipts:
    # A moment each, since a run of wins goes by the order in which games ended.
    moments = (batch.now + timedelta(microseconds=index) for index in range(len(runs)))
    return {"outbox": [_receipt(batch, player_id, *each, author) for each in zip(runs, moments, strict=True)]}


def _receipt(batch: Batch, player_id: int, run: Run, now: datetime, author: Listener | None) -> Receipt:
    try:
        game = _find(batch, player_id, run) or _arrive(batch, player_id, run.ticket)
    except RequestError as refusal:
        if refusal.code == "unauthenticated":
            raise  # of the whole outbox
        return {"error": refusal.reply()["error"]}
    receipt: Receipt = {}
    try:
        _play(batch, game, run, now)
    except RequestError as refusal:
        receipt["error"] = refusal.reply()["error"]
    if run.in_hand:
        current_game.make_current(batch, game)
    batch.show(game, author)
    if receipt or run.wants_copy or game.version != run.version + len(run.actions) or not game.public_deal:
        OUTBOX.consume(player_id, (len(game.line) + len(game.kept)) // _BYTES_PER_USE)
        receipt["copy"] = copy_of(game)
    if game.won_at:
        receipt["wins"] = wins_by_variant(player_id)
    return {"game": view_of(game), **receipt}


def _find(batch: Batch, player_id: int, run: Run) -> Game | None:
    """An id alone is not trusted: after a restored backup, another game may have it."""
    for game in batch.load([run.game_id] if run.game_id else []):
        if game.player_id == player_id and run.ticket.names(game):
            return game
    cards = {"daily": run.ticket.daily} if run.ticket.daily else {"deal": run.ticket.deal}
    return next(filter(run.ticket.names, batch.matching(player_id=player_id, **cards)), None)


def _arrive(batch: Batch, player_id: int, ticket: Ticket) -> Game:
    """A ticket that is not ours, as when the secret key was lost, proves no grade: its deal counts as chosen."""
    batch.require(player_id)
    ARRIVALS.consume(player_id)
    level, source = (ticket.level, ticket.source) if ticket.is_ours else (ungraded(ticket.level), Source.CHOSEN.value)
    number = ticket.deal
    if ticket.daily and ticket.is_ours and not daily_game(player_id, ticket.daily):
        number = Daily.objects.filter(date=ticket.daily).values_list("deal", flat=True).first()
    if not number:
        raise no_such_game()
    game = fresh_game(player_id, ticket.variant, level, source, int(number), ticket.daily)
    game.dealt_at = ticket.dealt_at
    return add_game(batch, game)


def _play(batch: Batch, game: Game, run: Run, now: datetime) -> None:
    resent = run.actions[: max(game.version - run.version, 0)]
    # Each action follows the one before, so the last that the game has passed answers for them all.
    if run.actions and (game.version < run.version or (resent and not play.is_resend(game, resent[-1]))):
        raise stale()
    for action in run.actions[len(resent) :]:
        play.apply(batch, game, action, now)
