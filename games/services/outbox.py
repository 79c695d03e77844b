"""Stores the actions that a client has already played. It finds each run's game, and `play.apply_run` does the rest."""

from datetime import datetime, timedelta
from functools import partial
from typing import NotRequired, TypedDict

from games.common import limits
from games.common.errors import Error, RequestError, no_such_game
from games.common.tickets import Ticket
from games.engine.levels import ungraded
from games.inputs.outbox import Run
from games.models import Daily, Game, Source
from games.players import current_game
from games.selectors.games import daily_game, game_id_for_ticket, wins_by_variant
from games.selectors.representations import Copy, View, copy_of, view_of
from games.sockets.topics import Listener
from games.store.batch import Batch
from games.store.writer import Work

from . import play
from .deal import add_game, build_game

# Copying this many bytes of a game's line takes about as long as one action, so it counts as one against the limit.
_BYTES_PER_ACTION = 300


class Receipt(TypedDict):
    """The result of one run."""

    game: NotRequired[View]
    copy: NotRequired[Copy]  # Sent if the run asked for it, or if the client's own copy may be out of date.
    wins: NotRequired[dict[str, int]]  # The player's wins by variant. Sent if this game is won.
    error: NotRequired[Error]  # The actions before the refused one are still stored.


class Receipts(TypedDict):
    outbox: list[Receipt]


def outbox_job(
    player_id: int, address: str, runs: list[Run], author: Listener | None = None
) -> tuple[Work[Receipts], list[int]]:
    """Checks the rate limits. Returns the job for the writer, and the ids of the games to load for it."""
    actions = sum(len(run.actions) for run in runs)
    limits.OUTBOX.consume(player_id, len(runs) + actions)
    limits.ACTIONS_BY_ADDRESS.consume(address, actions)
    job = limits.counted_once(partial(_store_runs, player_id, address, runs, author))
    return job, [run.game_id for run in runs if run.game_id]


def _store_runs(player_id: int, address: str, runs: list[Run], author: Listener | None, batch: Batch) -> Receipts:
    receipts: list[Receipt] = []
    for index, run in enumerate(runs):
        try:
            game = _find_game(batch, player_id, run) or _create_from_ticket(batch, player_id, address, run.ticket)
        except RequestError as error:
            if error.code == "unauthenticated":
                raise  # The player no longer exists, so the whole outbox fails.
            receipts.append({"error": error.reply()["error"]})
        else:
            # Each run gets a later time than the last, because streaks depend on the order in which games ended.
            receipts.append(_store_run(batch, game, run, batch.now + timedelta(microseconds=index), author))
    if won := [receipt for receipt in receipts if "game" in receipt and receipt["game"]["status"] == "won"]:
        wins = wins_by_variant(player_id)
        for receipt in won:
            receipt["wins"] = wins
    return {"outbox": receipts}


def _store_run(batch: Batch, game: Game, run: Run, now: datetime, author: Listener | None) -> Receipt:
    receipt: Receipt = {}
    try:
        play.apply_run(batch, game, run.actions, now)
    except RequestError as error:
        receipt["error"] = error.reply()["error"]
    if run.make_current:
        current_game.make_current(batch, game)
    batch.show(game, author)
    if receipt or run.wants_copy or game.version != run.version + len(run.actions) or not game.public_deal:
        limits.OUTBOX.consume(game.player_id, (len(game.line) + len(game.kept)) // _BYTES_PER_ACTION)
        receipt["copy"] = copy_of(game)
    return {"game": view_of(game), **receipt}


def _find_game(batch: Batch, player_id: int, run: Run) -> Game | None:
    """The run's id is checked against its ticket, because another game may have that id after a backup is restored."""
    for game in batch.load([run.game_id] if run.game_id else []):
        if game.player_id == player_id and run.ticket.matches(game):
            return game
    game_id = game_id_for_ticket(player_id, run.ticket)
    return batch.own(player_id, game_id) if game_id else None


def _create_from_ticket(batch: Batch, player_id: int, address: str, ticket: Ticket) -> Game:
    """If the ticket is someone else's, or the secret key has changed, the game counts as a deal chosen by number."""
    batch.require(player_id)
    limits.TICKET_GAMES.consume(player_id)
    limits.TICKET_GAMES_BY_ADDRESS.consume(address)
    is_valid = ticket.is_valid_for(player_id)
    level, source = (ticket.level, ticket.source) if is_valid else (ungraded(ticket.level), Source.CHOSEN.value)
    number = ticket.deal
    if ticket.daily and is_valid and not daily_game(player_id, ticket.daily):
        number = Daily.objects.filter(date=ticket.daily).values_list("deal", flat=True).first()
    if not number:
        raise no_such_game()
    game = build_game(player_id, ticket.variant, level, source, int(number), ticket.daily)
    game.dealt_at = ticket.dealt_at
    return add_game(batch, game)
