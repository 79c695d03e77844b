"""The one shape of error, for REST and sockets alike."""

from typing import Literal, TypedDict

from django.conf import settings
from django.utils.translation import gettext as _

from .engine.messages import EngineError, Illegal
from .wording import say

Code = Literal["invalid", "unauthenticated", "not_found", "stale", "too_large", "illegal", "throttled", "unavailable"]
STATUS: dict[Code, int] = {
    "invalid": 400,
    "unauthenticated": 401,
    "not_found": 404,
    "stale": 409,
    "too_large": 413,
    "illegal": 422,
    "throttled": 429,
    "unavailable": 503,
}


class Error(TypedDict):
    code: Code
    message: str


class ErrorReply(TypedDict):
    error: Error


class Refusal(Exception):
    def __init__(self, code: Code, message: str, retry_after: int = 0) -> None:
        super().__init__(message)
        self.code, self.status, self.retry_after = code, STATUS[code], retry_after

    @classmethod
    def of(cls, error: EngineError) -> "Refusal":
        return cls("illegal" if isinstance(error, Illegal) else "invalid", say(error.message))

    def reply(self) -> ErrorReply:
        return {"error": {"code": self.code, "message": str(self)}}


def no_such_game() -> Refusal:
    return Refusal("not_found", _("You have no game with that id."))


def game_is_won() -> Refusal:
    return Refusal("illegal", _("This game is won. Start a new one to play on."))


def no_player() -> Refusal:
    return Refusal("unauthenticated", _("Send 'Authorization: Bearer <token>' with a token from POST /api/players/."))


def unavailable() -> Refusal:
    return Refusal("unavailable", _("The site cannot reach its database just now. Please try again in a moment."))


def too_large() -> Refusal:
    return Refusal("too_large", _("That is too large. Send at most %d KB.") % (settings.LARGEST_MESSAGE // 1024))
