"""The endpoints that let a browser play ahead of the server: opening the table, reserve deals and the outbox."""

from collections import Counter
from copy import copy as snapshot
from typing import Annotated, TypedDict

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common import limits
from games.common.errors import RequestError, no_player
from games.common.metrics import ACTION_SECONDS
from games.common.tokens import player_id_for, set_player_cookie, visitor_id
from games.inputs.base import ALLOW_WHOLE_FLOAT, Input, one_of, parsed_by
from games.inputs.new_game import GameSpec, NewGameInput, RulesInput
from games.inputs.outbox import OutboxInput
from games.inputs.settings import Settings
from games.models import Game, Player
from games.selectors.games import (
    daily_game,
    game_to_resume,
    games_of_deal,
    own_game,
    parse_game_id,
    usual_game,
    wins_by_variant,
)
from games.selectors.representations import Copy, copy_with_log
from games.services import deal, outbox
from games.store.writer import writer

from .auth import player_of
from .games import count_new_games
from .players import AnonymousView, browser_token
from .schema import documented


class OpenTableInput(Input):
    new_game: NewGameInput = Field(default_factory=NewGameInput, alias="order")
    game_id: Annotated[int, parsed_by(parse_game_id, 300)] | None = Field(None, alias="game")
    want: Annotated[str, one_of(["any", "resumed", "new"])] = "any"


class PlayerSummary(TypedDict):
    player_ids: list[str]  # The player's id, then those of any players who were merged into them.
    wins: dict[str, int]
    settings: Settings
    in_circles: bool
    daily: str | None  # Today's date, until the player has made a move in today's daily.


class TableState(PlayerSummary):
    copy: Copy | None
    is_new: bool
    usual: dict[str, str]  # The variant and level that the player last chose.


class ReservesOfKind(RulesInput):
    count: Annotated[int, Field(ge=1, le=limits.MOST_RESERVES), ALLOW_WHOLE_FLOAT] = 1


class ReservesInput(ReservesOfKind):
    kinds: Annotated[list[ReservesOfKind], Field(max_length=12)] | None = None  # Several kinds in one request.


class ReservedDeals(TypedDict):
    copies: list[Copy]


class OpenTable(AnonymousView):
    @documented("take_seat", {200: TableState}, OpenTableInput, errors=[401, 404, 429])
    def post(self, request: Request) -> Response:
        """Resumes or starts a game for a browser, and creates its player if necessary. Needs a CSRF token."""
        # Every check comes before a new player is created, because an error response would not set their cookie.
        data = OpenTableInput.parse(request.data)
        data.new_game.to_spec()
        existing_id = visitor_id(request)
        may_deal = data.want != "resumed"

        def prepare_first_game() -> None:
            if may_deal:
                deal.prepare(_spec_with_defaults(None, data.new_game))

        token = browser_token(request, before_creating=prepare_first_game)
        if (player_id := player_id_for(token)) is None:
            raise no_player()
        if data.game_id is not None:
            game: Game | None = own_game(player_id, data.game_id)
        else:
            game = _resumable(existing_id, data.new_game) if existing_id and data.want != "new" else None
        # The writer returns a snapshot, and the log is read on this thread, where a long one delays nobody's moves.
        game, is_new = game and deal.resume_game(game, snapshot), False
        if not game and may_deal:
            count_new_games(request, player_id)
            game, is_new = deal.start_game(player_id, _spec_with_defaults(existing_id, data.new_game), snapshot)
        if game and game.version:
            outbox.count_copy(game, with_log=True)
        copy = copy_with_log(game) if game else None
        response = Response(
            {"copy": copy, "is_new": is_new, "usual": usual_game(player_id), **_summary(player_id, existing_id is None)}
        )
        set_player_cookie(response, token)
        return response


def _summary(player_id: int, is_new: bool) -> PlayerSummary:
    today = timezone.localdate()
    summary = PlayerSummary(
        player_ids=[str(player_id)], wins={}, settings={}, in_circles=False, daily=today.isoformat()
    )
    if is_new:  # There is nothing to look up.
        return summary
    row = Player.objects.filter(pk=player_id).values_list("settings", "merged_ids", "memberships").first()
    summary["settings"], merged_ids, member = row or ({}, [], None)
    summary["player_ids"] += map(str, merged_ids)
    summary["wins"], summary["in_circles"] = wins_by_variant(player_id), bool(member)
    if (daily := daily_game(player_id, today)) and daily.result_day:
        summary["daily"] = None
    return summary


def _chosen_rules(new_game: NewGameInput) -> dict[str, str]:
    return new_game.model_dump(include={"variant", "level"}, exclude_unset=True)


def _spec_with_defaults(player_id: int | None, new_game: NewGameInput) -> GameSpec:
    """Unless a deal or a daily is named, the variant and level default to those that the player last chose."""
    if new_game.deal or new_game.daily:
        return new_game.to_spec()
    rules = usual_game(player_id) | _chosen_rules(new_game)
    return GameSpec(rules["variant"], rules["level"])


def _resumable(player_id: int, new_game: NewGameInput) -> Game | None:
    spec = new_game.to_spec()
    if spec.daily:
        return daily_game(player_id, spec.daily)
    if spec.deal:
        return game_to_resume(games_of_deal(player_id, str(spec.deal), spec.variant, spec.level))
    return game_to_resume(Game.objects.filter(player_id=player_id, **_chosen_rules(new_game)))


class Reserves(APIView):
    @documented("reserve_deals", {201: ReservedDeals}, ReservesInput, errors=[429])
    def post(self, request: Request) -> Response:
        """Returns deals to play offline. The server stores each game only when an outbox includes it."""
        data = ReservesInput.parse(request.data)
        wanted = Counter[GameSpec]()
        for kind in [data] if data.kinds is None else data.kinds:
            wanted[GameSpec(kind.variant, kind.level)] += kind.count
        if wanted.total() > limits.MOST_RESERVES:
            raise RequestError("too_large", _("Ask for at most %d deals at once.") % limits.MOST_RESERVES)
        count_new_games(request, player_of(request), len(wanted))
        copies = deal.reserve_deals(player_of(request), wanted)
        return Response(ReservedDeals(copies=copies), 201)


class Outbox(APIView):
    @documented("send_outbox", {200: outbox.Receipts}, OutboxInput, errors=[429])
    def post(self, request: Request) -> Response:
        """Stores actions that the client has already played, in one or more games. It is safe to retry."""
        limits.ACTIONS.consume(player_of(request))
        runs = OutboxInput.parse(request.data).runs
        job, games = outbox.outbox_job(player_of(request), limits.address_of(request), runs)
        with ACTION_SECONDS.labels("rest").time():
            return Response(writer.run(job, player_of(request), games=games))
