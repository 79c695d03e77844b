"""What is sent to found, join or change a circle."""

from typing import NotRequired, TypedDict

from django.http import QueryDict
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.selectors.games import parse_id


class FoundingJson(TypedDict):
    nickname: str
    name: NotRequired[str]
    game: NotRequired[str]


class JoiningJson(TypedDict):
    code: str
    nickname: NotRequired[str]


class ChangesJson(TypedDict, total=False):
    name: str
    nickname: str


class GameJson(TypedDict):
    game: str


def no_such_circle() -> RequestError:
    return RequestError("not_found", _("You are not in that circle."))


def parse_circle_id(text: str) -> int:
    """Or the id of something in one."""
    return parse_id(text, no_such_circle)


def parse_before(query: QueryDict) -> int | None:
    return parse_circle_id(text) if (text := query.get("before")) else None
