"""Tokens identify players, in a header or a cookie. They are long and random, so a fast hash protects them."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control

from games.models import Token

PLAYER_COOKIE = "alaska_player"
# Scripts can read this cookie. It lets a page check offline whether the games stored in the browser are this player's.
OWNER_COOKIE = "alaska_owner"
COOKIE_LIFETIME = timedelta(days=400)  # the most that browsers allow

GetResponse = Callable[[HttpRequest], HttpResponseBase]


def digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def bearer_token(authorization: str) -> str:
    scheme, _, token = authorization.strip().partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def player_id_for(token: str | None) -> int | None:
    if not token:
        return None
    return Token.objects.filter(pk=digest(token)).values_list("player_id", flat=True).first()


def visitor_id(request: HttpRequest) -> int | None:
    return player_id_for(request.COOKIES.get(PLAYER_COOKIE))


def set_player_cookie(response: HttpResponseBase, token: str) -> None:
    # A shared cache may store a response with its Set-Cookie header, and would hand the token to other visitors.
    patch_cache_control(response, private=True)
    for name, value in {PLAYER_COOKIE: token, OWNER_COOKIE: digest(f"owner {token}")[:16]}.items():
        secure, secret = settings.SESSION_COOKIE_SECURE, name == PLAYER_COOKIE
        response.set_cookie(name, value, max_age=COOKIE_LIFETIME, httponly=secret, samesite="Lax", secure=secure)


def renew_player_cookie(get_response: GetResponse) -> GetResponse:
    """Middleware: every page that a player opens starts the cookie's lifetime again."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        token = request.COOKIES.get(PLAYER_COOKIE)
        if token and response.get("Content-Type", "").startswith("text/html"):
            set_player_cookie(response, token)
        return response

    return middleware
