"""What the table's page asks for, so that it can play without waiting."""

from typing import Any, Literal, NotRequired, TypedDict, get_args

from django.utils import timezone
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common import limits
from games.common.errors import no_player
from games.common.metrics import ACTION_SECONDS
from games.common.tokens import player_id_for, set_player_cookie, visitor_id
from games.inputs.fields import Fields
from games.inputs.new_game import GameRequest, GameRequestJson, LevelName, VariantName, parse_game_request
from games.inputs.runs import OutboxJson, parse_outbox
from games.inputs.settings import Settings
from games.models import Game, Player
from games.selectors.games import daily_game, game_to_resume, own_game, parse_game_id, usual_game, wins_by_variant
from games.selectors.representations import Copy, copy_of
from games.services import deal, outbox
from games.store.writer import writer

from .auth import player_of
from .games import count_new_games
from .players import Open, browser_token
from .schema import documented

Want = Literal["any", "resumed", "new"]


class SeatJson(TypedDict, total=False):
    order: GameRequestJson
    game: str
    want: Want


class Past(TypedDict):
    wins: dict[str, int]
    settings: Settings
    in_circles: bool
    daily: str | None  # today's date, until the player has made a move in its challenge


class Seat(Past):
    copy: Copy | None
    is_new: bool
    usual: GameRequestJson


class ReservesJson(TypedDict):
    variant: NotRequired[VariantName]
    level: NotRequired[LevelName]
    count: int


class Reserves(TypedDict):
    copies: list[Copy]


class Seats(Open):
    @documented("take_seat", {200: Seat}, SeatJson, refusals=[401, 404, 429])
    def post(self, request: Request) -> Response:
        """Gives a browser its player and a game, in one round trip. Needs the CSRF token."""
        fields = Fields(request.data, SeatJson.__annotations__)
        want, asked = fields.choice("want", get_args(Want), "any"), request.data.get("order") or {}
        # Whatever can be refused comes before a new player is made, since an error would not carry their cookie.
        parse_game_request(asked)
        known = visitor_id(request)  # a newcomer has no past, so none is looked for
        token = browser_token(request, lambda: want == "resumed" or deal.get_ready(_completed(None, asked)))
        if (player_id := player_id_for(token)) is None:
            raise no_player()
        if fields.has("game"):
            game: Game | None = own_game(player_id, parse_game_id(fields.text("game", 300)))
        else:
            game = _resumable(known, asked) if known and want != "new" else None
        copy, is_new = game and deal.resume_game(game), False
        if not game and want != "resumed":
            count_new_games(request, player_id)
            copy, is_new = deal.start_game(player_id, _completed(known, asked), copy_of)
        past = _past_of(known) if known else Past(wins={}, settings={}, in_circles=False, daily=_today())
        response = Response({"copy": copy, "is_new": is_new, "usual": usual_game(player_id), **past})
        set_player_cookie(response, token)
        return response


def _today() -> str:
    return timezone.localdate().isoformat()


def _past_of(player_id: int) -> Past:
    found = Player.objects.filter(pk=player_id).values_list("settings", "memberships").first()
    settings, member = found or (Settings(), None)
    daily = daily_game(player_id, timezone.localdate())
    waiting = None if daily and daily.started_at else _today()
    return Past(wins=wins_by_variant(player_id), settings=settings, in_circles=bool(member), daily=waiting)


def _completed(player_id: int | None, asked: dict[str, Any]) -> GameRequest:
    """An order that names no deal takes what it leaves out from the player's usual one."""
    return parse_game_request(asked if asked.get("deal") or asked.get("daily") else usual_game(player_id) | asked)


def _resumable(player_id: int, asked: dict[str, Any]) -> Game | None:
    order = parse_game_request(asked)
    if order.daily:
        return daily_game(player_id, order.daily)
    if order.deal:
        return game_to_resume(player_id, variant=order.variant, level=order.level, deal=str(order.deal))
    return game_to_resume(player_id, **{key: getattr(order, key) for key in ("variant", "level") if asked.get(key)})


class Reserving(APIView):
    @documented("reserve_deals", {201: Reserves}, ReservesJson, refusals=[429])
    def post(self, request: Request) -> Response:
        """Deals to keep on a device, none if the stock is low. They count for nothing until an outbox brings them."""
        count = Fields(request.data, ReservesJson.__annotations__).number("count", 1, limits.MOST_RESERVES)
        order = parse_game_request({key: request.data.get(key) for key in ("variant", "level")})
        count_new_games(request, player_of(request), count)
        return Response(Reserves(copies=deal.reserve_deals(player_of(request), order, count)), 201)


class Outbox(APIView):
    @documented("send_outbox", {200: outbox.Receipts}, OutboxJson, refusals=[429])
    def post(self, request: Request) -> Response:
        """Stores runs of actions in several games, in order. A resend acts once."""
        limits.ACTIONS.consume(player_of(request))
        work, games = outbox.job_for(player_of(request), parse_outbox(request.data))
        with ACTION_SECONDS.labels("rest").time():
            return Response(writer.run(work, player_of(request), games=games))
