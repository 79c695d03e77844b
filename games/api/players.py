from collections.abc import Callable
from typing import TypedDict

from django.http import StreamingHttpResponse
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.limits import ACTIONS, EXPORTS, NAMES, NEW_PLAYERS_BY_ADDRESS, address_of
from games.common.tokens import PLAYER_COOKIE, delete_player_cookies, set_player_cookie, visitor_id
from games.inputs.base import Input
from games.inputs.settings import SettingsInput
from games.models import Player
from games.players.bots import is_bot
from games.players.export import Export, export
from games.players.lifecycle import change_settings, create_player, delete_player
from games.players.names import in_english, pick_another, read_parts

from .auth import check_csrf, player_of
from .schema import documented
from .streaming import stream_json


class NewPlayerInput(Input):
    bot: bool = False


class NewPlayer(TypedDict):
    token: str


class AnonymousView(APIView):
    """An endpoint that needs no player."""

    authentication_classes = ()
    permission_classes = ()


class Players(AnonymousView):
    @documented("create_player", {201: NewPlayer}, NewPlayerInput, errors=[429])
    def post(self, request: Request) -> Response:
        """Creates an anonymous player and returns their token. Keep it: the server cannot show it again."""
        bot = NewPlayerInput.parse(request.data).bot
        NEW_PLAYERS_BY_ADDRESS.consume(address_of(request))
        return Response(NewPlayer(token=create_player(bot)), 201)


class Session(AnonymousView):
    @documented("create_session", {204: None}, errors=[401, 429])
    def post(self, request: Request) -> Response:
        """Creates a player and sets their cookie, unless the browser already has one. Needs a CSRF token."""
        token, response = browser_token(request), Response(status=204)
        set_player_cookie(response, token)
        return response


def browser_token(request: Request, before_creating: Callable[[], object] = lambda: None) -> str:
    """Returns the token in the browser's cookie, or creates a player and returns their token."""
    check_csrf(request)
    if visitor_id(request) is not None:
        return request.COOKIES[PLAYER_COOKIE]
    NEW_PLAYERS_BY_ADDRESS.consume(address_of(request))
    before_creating()
    return create_player()


class MySettings(APIView):
    @documented("change_settings", {200: SettingsInput}, SettingsInput, errors=[429])
    def patch(self, request: Request) -> Response:
        """Changes the settings in the request, and returns every setting that the player has ever changed."""
        ACTIONS.consume(player_of(request))
        changes = SettingsInput.parse(request.data).model_dump(exclude_unset=True)
        return Response(change_settings(player_of(request), changes))


class Name(TypedDict):
    name: str
    name_parts: list[int]


class MyName(APIView):
    @documented("change_name", {200: Name}, errors=[429])
    def post(self, request: Request) -> Response:
        """Gives the player another random name, which also appears on past leaderboards."""
        NAMES.consume(player_of(request))
        parts = pick_another(player_of(request))
        return Response(Name(name=in_english(parts), name_parts=parts))


class Profile(Name):
    bot: bool


class Me(APIView):
    @documented("read_player", {200: Profile})
    def get(self, request: Request) -> Response:
        """Returns the player's name, and whether they are marked as a bot."""
        player_id = player_of(request)
        parts = read_parts([player_id])[player_id]
        return Response(Profile(name=in_english(parts), name_parts=parts, bot=is_bot(player_id)))

    @documented("delete_player", {204: None})
    def delete(self, request: Request) -> Response:
        """Permanently deletes the player and all their games."""
        delete_player(player_of(request))
        response = Response(status=204)
        delete_player_cookies(response)
        return response


class MyData(APIView):
    @documented("export_player", {200: Export}, errors=[429])
    def get(self, request: Request) -> StreamingHttpResponse:
        """Returns everything that the site stores about the player."""
        EXPORTS.consume(player_of(request))
        response = stream_json(request, export(Player.objects.get(pk=player_of(request))))
        response["Content-Disposition"] = 'attachment; filename="alaska-solitaire.json"'
        return response
