"""Starting a game."""

from functools import partial
from typing import Any, Literal, NamedTuple, TypedDict

from games.engine.deals import deal, parse_number, random_number
from games.engine.rules import LEVELS, VARIANTS
from games.errors import no_player
from games.inputs import Fields
from games.models import Game, Level, Player, Source
from games.writer import writer

from . import stock


class OrderJson(TypedDict, total=False):
    variant: Literal["alaska"]
    level: Literal["easy", "normal", "hard", "classic"]
    deal: str


class Order(NamedTuple):
    """The game that a player asks for."""

    variant: str
    level: str
    deal: int | None = None


def parse_order(data: Any) -> Order:
    fields = Fields(data, OrderJson.__annotations__)
    variant, level = fields.choice("variant", VARIANTS, "alaska"), fields.choice("level", LEVELS, Level.NORMAL)
    if not fields.has("deal"):
        return Order(variant, level)
    # A chosen deal is not graded: the level only picks the rule for spaces.
    return Order(
        variant, Level.EASY.value if level == Level.EASY else Level.CLASSIC.value, fields.parsed("deal", parse_number)
    )


def start_game(player_id: int, order: Order) -> Game:
    variant, level, chosen = order

    def create(number: int | None) -> Game | None:
        number = number or stock.take(variant, level)
        return (
            create_game(player_id, variant, level, Source.CHOSEN if chosen else Source.DEALT, number)
            if number
            else None
        )

    number = chosen or (random_number(stock.DEALT_DIGITS) if level == Level.CLASSIC else None)
    while not (game := writer.run(partial(create, number))):
        number = stock.make(variant, level)  # the stock has run out
    return game


def create_game(player_id: int, variant: str, level: str, source: Source, number: int) -> Game:
    if not Player.objects.filter(pk=player_id).exists():
        raise no_player()
    game = Game(player_id=player_id, variant=variant, level=level, source=source.value, deal=str(number))
    game.position = deal(number).pack()
    game.repeat = is_repeat(game)
    game.save()
    return game


def is_repeat(game: Game) -> bool:
    played = Game.objects.filter(player_id=game.player_id, deal=game.deal, started_at__isnull=False)
    return played.filter(variant=game.variant).exists()
