from typing import TypedDict

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.cookies import set_player_cookie, visitor_id
from games.services.players import create_player

from .auth import check_csrf
from .schema import documented


class NewPlayer(TypedDict):
    token: str


class Open(APIView):
    """An endpoint that needs no player."""

    authentication_classes = ()
    permission_classes = ()


class Players(Open):
    @documented("create_player", {201: NewPlayer})
    def post(self, request: Request) -> Response:
        """Makes an anonymous player for a script. Keep the token: it cannot be read again."""
        return Response(NewPlayer(token=create_player()), 201)


class Session(Open):
    @documented("create_session", {204: None})
    def post(self, request: Request) -> Response:
        """Gives a browser a player, in a cookie, unless it has one. Needs the page's CSRF token."""
        check_csrf(request)
        response = Response(status=204)
        if visitor_id(request) is None:
            set_player_cookie(response, create_player())
        return response
