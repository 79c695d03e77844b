"""Authenticates a script by its bearer token, or a browser by its cookie. `request.auth` is the player's id."""

import logging
from functools import cache
from typing import Any, cast

from django.http import HttpResponse
from django.utils.translation import gettext as _
from rest_framework.authentication import BaseAuthentication, CSRFCheck
from rest_framework.permissions import BasePermission
from rest_framework.request import Request

from games.common.errors import RequestError, no_player
from games.common.tokens import bearer_token, player_id_for, visitor_id

logger = logging.getLogger(__name__)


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
        if str(reason).startswith("Origin") and _is_from_our_page(request):
            ask_for_public_url()
            raise RequestError(
                "invalid", _("This site is not set up for this address yet. Please tell the site’s owner.")
            )
        raise RequestError(
            "unauthenticated", _("We could not verify this request. Please reload the page. (%s)") % reason
        )


def _is_from_our_page(request: Request) -> bool:
    """Guesses whether a proxy that hides the scheme or host caused the failure. It only affects the error message."""
    said_by_browser = request.headers.get("Sec-Fetch-Site") == "same-origin"
    return said_by_browser or request.headers["Origin"] == f"https://{request.get_host()}"


@cache
def ask_for_public_url() -> None:
    """The cache makes this log only once per process."""
    logger.error(
        "Visitors who come through the proxy cannot play. "
        "Set ALASKA_PUBLIC_URL to the address that visitors use, such as https://cards.example.org"
    )


class IsPlayer(BasePermission):
    def has_permission(self, request: Request, view: Any) -> bool:
        if request.auth is None:
            raise no_player()
        return True


def player_of(request: Request) -> int:
    return cast(int, request.auth)
