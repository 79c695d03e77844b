"""What clients send to create, join or change a circle."""

from typing import Annotated

from django.http import QueryDict
from django.utils.translation import gettext as _
from pydantic import Field

from games.common.errors import RequestError
from games.inputs.base import FreeText, Input
from games.selectors.games import parse_id


class NewCircleInput(Input):
    nickname: FreeText
    name: FreeText = ""
    game: FreeText | None = None
    request_id: Annotated[str, Field(min_length=1, max_length=64, pattern=r"^[^\x00]*$")] | None = None


class JoinInput(Input):
    code: FreeText
    nickname: FreeText = ""


class RenameInput(Input):
    name: FreeText | None = None
    nickname: FreeText | None = None


class GameIdInput(Input):
    game: FreeText


class DealIdInput(Input):
    deal: FreeText


def no_such_circle() -> RequestError:
    return RequestError("not_found", _("You are not a member of this circle."))


def parse_circle_id(text: str) -> int:
    """Parses the id of a circle, or of one of its members or deals."""
    return parse_id(text, no_such_circle)


def parse_before(query: QueryDict) -> int | None:
    return parse_circle_id(text) if (text := query.get("before")) else None
