"""The fields of a JSON object, read by type."""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

import orjson
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.engine.messages import Malformed

T = TypeVar("T")


def parse_json(text: str | bytes) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise RequestError("invalid", _("That is not valid JSON: %s.") % error) from None


class Fields:
    """A JSON object that has only known fields. A null counts as left out."""

    def __init__(self, data: Any, known: Collection[str]) -> None:
        if not isinstance(data, dict):
            raise RequestError("invalid", _("Send a JSON object."))
        for name in data:
            if name not in known:
                raise RequestError(
                    "invalid",
                    _("'%(name)s' is not a field here. The fields are: %(known)s.")
                    % {"name": name[:40], "known": ", ".join(known)},
                )
        self.data = data

    def has(self, name: str) -> bool:
        return self.data.get(name) is not None

    def text(self, name: str, longest: int) -> str:
        value = self.data.get(name)
        if not isinstance(value, str) or not 0 < len(value) <= longest:
            message = _("'%(name)s' must be text of 1 to %(longest)d characters.")
            raise RequestError("invalid", message % {"name": name, "longest": longest})
        return value

    def typed(self, name: str) -> str:
        """What a player typed, however empty or long: its reader refuses it in the player's words."""
        value = self.data.get(name)
        if type(value) not in (str, int):
            raise RequestError("invalid", _("'%s' must be text.") % name)
        return str(value)

    def number(self, name: str, least: int, most: int) -> int:
        value = self.data.get(name)
        if type(value) is float and value.is_integer():
            value = int(value)
        if type(value) is not int or not least <= value <= most:
            message = _("'%(name)s' must be a whole number from %(least)d to %(most)d.")
            raise RequestError("invalid", message % {"name": name, "least": least, "most": most})
        return value

    def choice(self, name: str, choices: Collection[str], default: str = "") -> str:
        value = self.data[name] if self.has(name) else default
        if not isinstance(value, str) or (value := value.strip().lower()) not in choices:
            message = _("'%(name)s' must be one of: %(choices)s.")
            raise RequestError("invalid", message % {"name": name, "choices": ", ".join(choices)})
        return value

    def share(self, name: str, least: float, most: float) -> float:
        value: Any = self.data.get(name)
        if type(value) not in (int, float) or not least <= value <= most:
            message = _("'%(name)s' must be a number from %(least)g to %(most)g.")
            raise RequestError("invalid", message % {"name": name, "least": least, "most": most})
        return value

    def flag(self, name: str) -> bool:
        if not isinstance(value := self.data.get(name), bool | None):
            raise RequestError("invalid", _("'%s' must be true or false.") % name)
        return bool(value)

    def listed(self, name: str, most: int, parse: Callable[[Any], T]) -> list[T]:
        if not isinstance(value := self.data.get(name), list):
            raise RequestError("invalid", _("'%s' must be a list.") % name)
        if len(value) > most:
            raise RequestError("too_large", _("'%(name)s' may hold at most %(most)d.") % {"name": name, "most": most})
        return [*map(parse, value)]

    def parsed(self, name: str, parse: Callable[[str], T]) -> T:
        value = self.data.get(name)
        try:
            return parse(str(value) if type(value) is int else self.text(name, 300))
        except Malformed as error:
            raise RequestError.of(error) from None
