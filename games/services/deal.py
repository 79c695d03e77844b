"""Starting a game, going back to one, and dealing a few ahead for a device to keep."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import TypeVar

from django.utils import timezone

from games.common import queues
from games.engine.deals import deal, random_number
from games.engine.levels import LEVELS
from games.inputs.new_game import GameRequest
from games.models import Daily, Game, Player, Source
from games.players import current_game, repeats
from games.players.concessions import has_conceded
from games.selectors.games import daily_game
from games.selectors.representations import Copy, copy_of
from games.store.batch import Batch
from games.store.writer import writer

from . import daily, stock

Shape = TypeVar("Shape")


def start_game(player_id: int, order: GameRequest, show: Callable[[Game], Shape]) -> tuple[Shape, bool]:
    """Returns the game, and whether it is new: a daily is begun only once."""
    if order.daily:
        return writer.run(partial(_enter_daily, player_id, order, daily.daily_for(order.daily), show), player_id)
    number = order.deal
    while not (shown := writer.run(partial(_deal, player_id, order, number, show), player_id)):
        number = stock.make(order.variant, order.level)  # the stock has run out
    return shown, True


def get_ready(order: GameRequest) -> None:
    """Afterwards, dealing this game cannot fail for want of a slot in the solver's queue."""
    if order.daily:
        daily.daily_for(order.daily)
    elif not order.deal and LEVELS[order.level].bands and stock.is_out(order.variant, order.level):
        queues.SOLVER.take_slot()


def resume_game(game: Game) -> Copy:
    if not game.left_at:
        return copy_of(game)
    return writer.run(lambda batch: copy_of(_resume(batch, game)), game.player_id)


def reserve_deals(player_id: int, order: GameRequest, count: int) -> list[Copy]:
    """None if the stock is low. Nothing is stored of them: each is dealt from its ticket when it is played."""

    def take(batch: Batch) -> list[int | None]:
        Player.objects.filter(pk=player_id).update(reserved_at=timezone.now())
        spare = not LEVELS[order.level].bands or stock.can_spare(order.variant, order.level)
        return [_number(order) for _ in range(count if spare else 0)]

    numbers = filter(None, writer.run(take, player_id))
    return [copy_of(fresh_game(player_id, order.variant, order.level, Source.DEALT.value, n)) for n in numbers]


def _resume(batch: Batch, found: Game) -> Game:
    current_game.make_current(batch, game := batch.own(found.player_id, found.pk))
    return game


def _enter_daily(
    player_id: int, order: GameRequest, made: Daily, show: Callable[[Game], Shape], batch: Batch
) -> tuple[Shape, bool]:
    begun = daily_game(player_id, made.date)
    return show(_resume(batch, begun) if begun else create_game(batch, player_id, order, int(made.deal))), not begun


def _deal(
    player_id: int, order: GameRequest, number: int | None, show: Callable[[Game], Shape], batch: Batch
) -> Shape | None:
    number = number or _number(order)
    return show(create_game(batch, player_id, order, number)) if number else None


def _number(order: GameRequest) -> int | None:
    return stock.take(order.variant, order.level) if LEVELS[order.level].bands else random_number(stock.DEALT_DIGITS)


def create_game(batch: Batch, player_id: int, order: GameRequest, number: int) -> Game:
    source = Source.DAILY if order.daily else Source.CHOSEN if order.deal else Source.DEALT
    return add_game(batch, fresh_game(player_id, order.variant, order.level, source.value, number, order.daily))


def fresh_game(player_id: int, variant: str, level: str, source: str, number: int, day: date | None = None) -> Game:
    game = Game(player_id=player_id, variant=variant, level=level, source=source, deal=str(number), daily=day)
    game.position, game.dealt_at, game.acted_at = deal(number).pack(), timezone.now(), timezone.now()
    return game


def add_game(batch: Batch, game: Game) -> Game:
    batch.require(game.player_id)
    current_game.make_current(batch, game)
    # A deal that the site has just dealt is new to everyone.
    game.assisted = game.source != Source.DEALT and has_conceded(game.player_id, game)
    batch.add(game)
    repeats.settle(batch, game.player_id, [game.deal])
    return game
