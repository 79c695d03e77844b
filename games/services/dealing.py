"""Starting a game."""

from datetime import date
from functools import partial
from typing import Any, Literal, NamedTuple, TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _

from games.days import parse_daily
from games.engine.deals import deal, parse_number, random_number
from games.engine.rules import LEVELS, VARIANTS
from games.errors import Refusal
from games.inputs import Fields
from games.models import Daily, Game, Level, Source
from games.selectors import daily_game
from games.writer import writer

from . import dailies, stock
from .players import lock_players
from .repeats import is_repeat


class OrderJson(TypedDict, total=False):
    variant: Literal["alaska", "yukon", "russian"]
    level: Literal["easy", "normal", "hard", "classic"]
    deal: str
    daily: str


class Order(NamedTuple):
    """The game that a player asks for."""

    variant: str
    level: str
    deal: int | None = None
    daily: date | None = None


def parse_order(data: Any) -> Order:
    fields = Fields(data, OrderJson.__annotations__)
    variant, level = fields.choice("variant", VARIANTS, "alaska"), fields.choice("level", LEVELS, Level.NORMAL)
    if fields.has("daily"):
        if fields.has("deal") or fields.has("level") or variant != dailies.VARIANT:
            raise Refusal("invalid", _("The daily challenge has its own deal, level and variant. Send 'daily' alone."))
        day = parse_daily(fields.text("daily", 40))
        return Order(variant, dailies.level_on(day), daily=day)
    if not fields.has("deal"):
        return Order(variant, level)
    # A chosen deal is not graded: the level only picks the rule for spaces.
    return Order(
        variant, Level.EASY.value if level == Level.EASY else Level.CLASSIC.value, fields.parsed("deal", parse_number)
    )


def start_game(player_id: int, order: Order) -> tuple[Game, bool]:
    """Returns the game, and whether it is new: a daily is begun only once."""
    if order.daily:
        return writer.run(partial(_enter_daily, player_id, order, dailies.daily_for(order.daily)))
    number = order.deal or (random_number(stock.DEALT_DIGITS) if order.level == Level.CLASSIC else None)
    while not (game := writer.run(partial(_deal, player_id, order, number))):
        number = stock.make(order.variant, order.level)  # the stock has run out
    return game, True


def _enter_daily(player_id: int, order: Order, daily: Daily) -> tuple[Game, bool]:
    lock_players({player_id})
    begun = daily_game(player_id, daily.date)
    return begun or create_game(player_id, order, int(daily.deal)), not begun


def _deal(player_id: int, order: Order, number: int | None) -> Game | None:
    lock_players({player_id})
    number = number or stock.take(order.variant, order.level)
    return create_game(player_id, order, number) if number else None


def create_game(player_id: int, order: Order, number: int) -> Game:
    source = Source.DAILY if order.daily else Source.CHOSEN if order.deal else Source.DEALT
    game = Game(player_id=player_id, variant=order.variant, level=order.level, source=source.value, daily=order.daily)
    game.deal, game.position, game.acted_at = str(number), deal(number).pack(), timezone.now()
    game.repeat = is_repeat(game)
    game.save()
    return game
