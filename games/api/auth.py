"""Who is asking: a script with a bearer token, or a browser with the cookie. `request.auth` is the player's id."""

from typing import Any, cast

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, CSRFCheck
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from games.errors import Refusal, no_player
from games.players.tokens import bearer_token, player_id_for, visitor_id


class BearerToken(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, int] | None:
        token = bearer_token(request.headers.get("Authorization", ""))
        if not token:
            return None
        player_id = player_id_for(token)
        if player_id is None:
            raise no_player()
        return None, player_id


class PlayerCookie(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[None, int] | None:
        player_id = visitor_id(request)
        if player_id is None:
            return None
        check_csrf(request)
        return None, player_id


def check_csrf(request: Request) -> None:
    """Django's token and Origin checks, which DRF leaves out for anyone who is not logged in."""
    check = CSRFCheck(lambda request: HttpResponse())
    check.process_request(request._request)
    if reason := check.process_view(request._request, lambda request: HttpResponse(), (), {}):
        raise Refusal("unauthenticated", _("This did not come from the site’s own page. Please reload. (%s)") % reason)


class IsPlayer(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if request.auth is None:
            raise no_player()
        return True


def player_of(request: Request) -> int:
    return cast(int, request.auth)
