"""What is sent to found, join or change a circle."""

from typing import NotRequired, TypedDict

from django.http import QueryDict

from games.errors import no_such_circle
from games.selectors import parse_id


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


def parse_circle_id(text: str) -> int:
    """Or the id of something in one."""
    return parse_id(text, no_such_circle)


def parse_before(query: QueryDict) -> int | None:
    return parse_circle_id(text) if (text := query.get("before")) else None
