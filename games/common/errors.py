"""The one shape of error, for REST and sockets alike."""

import logging
from typing import Literal, NotRequired, TypedDict

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from games.common.translation import translate_message
from games.engine.messages import EngineError, Illegal

ErrorCode = Literal[
    "invalid", "unauthenticated", "not_found", "stale", "too_large", "illegal", "throttled", "internal", "unavailable"
]
STATUS: dict[ErrorCode, int] = {
    "invalid": 400,
    "unauthenticated": 401,
    "not_found": 404,
    "stale": 409,
    "too_large": 413,
    "illegal": 422,
    "throttled": 429,
    "internal": 500,
    "unavailable": 503,
}

logger = logging.getLogger(__name__)


class Error(TypedDict):
    code: ErrorCode
    message: str
    retry_after: NotRequired[int]  # seconds, if throttled


class ErrorReply(TypedDict):
    error: Error


class RequestError(Exception):
    def __init__(self, code: ErrorCode, message: str, retry_after: int = 1) -> None:
        super().__init__(message)
        self.code, self.status, self.retry_after = code, STATUS[code], retry_after

    @classmethod
    def of(cls, error: EngineError) -> "RequestError":
        return cls("illegal" if isinstance(error, Illegal) else "invalid", translate_message(error.message))

    def reply(self) -> ErrorReply:
        error: Error = {"code": self.code, "message": str(self)}
        if self.code == "throttled":
            error["retry_after"] = self.retry_after
        return {"error": error}


def headers_for(error: Error) -> dict[str, str]:
    if "retry_after" in error:
        return {"Retry-After": str(error["retry_after"])}
    return {"WWW-Authenticate": "Bearer"} if error["code"] == "unauthenticated" else {}


def no_such_game() -> RequestError:
    return RequestError("not_found", _("This game was not found."))


def game_is_won() -> RequestError:
    return RequestError("illegal", _("You have already won this game. Start a new game to keep playing."))


def stale() -> RequestError:
    return RequestError("stale", _("This game was changed in another tab or on another device. It is now up to date."))


def no_player() -> RequestError:
    return RequestError(
        "unauthenticated", _("Send 'Authorization: Bearer <token>' with a token from POST /api/players/.")
    )


def unavailable() -> RequestError:
    return RequestError("unavailable", _("The database is not available right now. Please try again in a moment."))


def too_large() -> RequestError:
    return RequestError("too_large", _("That is too large. Send at most %d KB.") % (settings.LARGEST_MESSAGE // 1024))


def internal() -> RequestError:
    return RequestError("internal", _("Something went wrong on our side. Please try again."))


def is_outage(error: BaseException) -> bool:
    """Whether this is a temporary database failure. SQLite raises OperationalError for bad SQL too, which is not."""
    mistake = getattr(error.__cause__, "sqlite_errorname", "") == "SQLITE_ERROR"
    return isinstance(error, OperationalError | InterfaceError) and not mistake


def as_request_error(error: Exception) -> RequestError:
    """Converts any exception to the error that the client receives, and logs it if it is unexpected."""
    if isinstance(error, RequestError):
        return error
    if is_outage(error):
        return unavailable()
    logger.error("A request failed", exc_info=error)
    return internal()
