"""The cookie that keeps a browser's token."""

from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

from .tokens import player_id_for

PLAYER_COOKIE = "alaska_player"
_LIFETIME = timedelta(days=400)  # the most that browsers allow

GetResponse = Callable[[HttpRequest], HttpResponseBase]


def visitor_id(request: HttpRequest) -> int | None:
    return player_id_for(request.COOKIES.get(PLAYER_COOKIE))


def set_player_cookie(response: HttpResponseBase, token: str) -> None:
    response.set_cookie(
        PLAYER_COOKIE, token, max_age=_LIFETIME, httponly=True, samesite="Lax", secure=settings.SESSION_COOKIE_SECURE
    )


def renew_player_cookie(get_response: GetResponse) -> GetResponse:
    """Middleware: every page that a player opens starts the cookie's lifetime again."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        token = request.COOKIES.get(PLAYER_COOKIE)
        if token and response.get("Content-Type", "").startswith("text/html"):
            set_player_cookie(response, token)
        return response

    return middleware
