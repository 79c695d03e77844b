"""Tokens identify players, in a header or a cookie. They are long and random, so a fast hash protects them."""

import hashlib
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponseBase
from django.utils.cache import patch_cache_control

from games.models import Token

PLAYER_COOKIE = "alaska_player"
# Scripts can read this cookie. It lets a page check offline whether the games stored in the browser are this player's.
OWNER_COOKIE = "alaska_owner"
# The owner cookie gets this value when its player is gone. static/js/shared/deleted-player.js then clears the device.
DELETED = "deleted"
# A token that this site does not know is moved here. It may belong to another site on the same host, such as a demo or
# this site started with the wrong data folder, and without it the player could never reach their games there again.
PREVIOUS_COOKIE = "alaska_previous_player"
PREVIOUS_LIFETIME = timedelta(days=30)
_COOKIE_IS_VALID = "alaska.cookie_is_valid"  # A key in `request.META`, which saves the middleware a second query.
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
    player_id = player_id_for(request.COOKIES.get(PLAYER_COOKIE))
    request.META[_COOKIE_IS_VALID] = player_id is not None
    return player_id


def set_player_cookie(response: HttpResponseBase, token: str) -> None:
    _set_cookie(response, PLAYER_COOKIE, token)
    _set_cookie(response, OWNER_COOKIE, digest(f"owner {token}")[:16])


def delete_player_cookies(response: HttpResponseBase) -> None:
    patch_cache_control(response, private=True)
    for name in (PLAYER_COOKIE, OWNER_COOKIE, settings.LANGUAGE_COOKIE_NAME):
        response.delete_cookie(name)


def _set_cookie(response: HttpResponseBase, name: str, value: str, lifetime: timedelta = COOKIE_LIFETIME) -> None:
    # A shared cache may store a response with its Set-Cookie header, and would hand the cookie to other visitors.
    patch_cache_control(response, private=True)
    response.cookies.pop(name, None)  # Otherwise a cookie that this response had deleted would keep its past expiry.
    secure, secret = settings.SESSION_COOKIE_SECURE, name != OWNER_COOKIE
    response.set_cookie(name, value, max_age=lifetime, httponly=secret, samesite="Lax", secure=secure)


def _player_is_gone(request: HttpRequest) -> bool:
    """Only an answer from the database counts, so that an outage never clears a device."""
    if _COOKIE_IS_VALID in request.META:
        return not request.META[_COOKIE_IS_VALID]
    try:
        return visitor_id(request) is None
    except DatabaseError:
        return False


def _restore_previous_token(request: HttpRequest) -> bool:
    """Puts the previous token in place of the current one, if this site knows only the previous one."""
    previous = request.COOKIES.get(PREVIOUS_COOKIE, "")
    try:
        if not player_id_for(previous) or player_id_for(request.COOKIES.get(PLAYER_COOKIE)):
            return False
    except DatabaseError:
        return False
    request.COOKIES[PLAYER_COOKIE] = previous
    return True


def maintain_player_cookie(get_response: GetResponse) -> GetResponse:
    """Middleware: every page starts the cookie's lifetime again, and a deleted player's browser is told to clear."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        sent = request.COOKIES.get(PLAYER_COOKIE, "")
        is_restored = _restore_previous_token(request)
        response = get_response(request)
        token = request.COOKIES.get(PLAYER_COOKIE)
        is_page = response.get("Content-Type", "").startswith("text/html")
        if not token or response.status_code >= 500 or not (is_page or request.path.startswith("/api/")):
            return response
        if PLAYER_COOKIE in response.cookies:
            # If the view has replaced the player, the language that the old one chose goes too.
            if response.cookies[PLAYER_COOKIE].value != token:
                response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        elif _player_is_gone(request):
            delete_player_cookies(response)
            _set_cookie(response, OWNER_COOKIE, DELETED)
        elif is_page or is_restored:
            set_player_cookie(response, token)
        if is_restored or request.META.get(_COOKIE_IS_VALID) is False:
            _set_cookie(response, PREVIOUS_COOKIE, sent, PREVIOUS_LIFETIME)
        return response

    return middleware
