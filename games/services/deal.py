"""Starting a game, and going back to one."""

from functools import partial

from django.utils import timezone

from games.engine.deals import deal, random_number
from games.engine.levels import LEVELS
from games.inputs.orders import Order
from games.models import Daily, Game, Source
from games.players import hand, repeats
from games.selectors import daily_game
from games.shapes import View, view_of
from games.store.batch import Batch
from games.store.writer import writer

from . import daily, stock


def start_game(player_id: int, order: Order) -> tuple[View, bool]:
    """Returns the game, and whether it is new: a daily is begun only once."""
    if order.daily:
        return writer.run(partial(_enter_daily, player_id, order, daily.daily_for(order.daily)), player_id)
    number = order.deal or (None if LEVELS[order.level].bands else random_number(stock.DEALT_DIGITS))
    while not (view := writer.run(partial(_deal, player_id, order, number), player_id)):
        number = stock.make(order.variant, order.level)  # the stock has run out
    return view, True


def resume_game(player_id: int, game_id: int) -> View:
    return writer.run(partial(_resume, player_id, game_id), player_id)


def _resume(player_id: int, game_id: int, batch: Batch) -> View:
    hand.take_up(batch, game := batch.own(player_id, game_id))
    return view_of(game)


def _enter_daily(player_id: int, order: Order, made: Daily, batch: Batch) -> tuple[View, bool]:
    if begun := daily_game(player_id, made.date):
        return _resume(player_id, begun.pk, batch), False
    return view_of(create_game(batch, player_id, order, int(made.deal))), True


def _deal(player_id: int, order: Order, number: int | None, batch: Batch) -> View | None:
    number = number or stock.take(order.variant, order.level)
    return view_of(create_game(batch, player_id, order, number)) if number else None


def create_game(batch: Batch, player_id: int, order: Order, number: int) -> Game:
    batch.require(player_id)
    source = Source.DAILY if order.daily else Source.CHOSEN if order.deal else Source.DEALT
    game = Game(player_id=player_id, variant=order.variant, level=order.level, source=source.value, daily=order.daily)
    game.deal, game.position, game.acted_at = str(number), deal(number).pack(), timezone.now()
    hand.take_up(batch, game)
    batch.add(game)
    repeats.settle(batch, player_id, [game.deal])
    return game
