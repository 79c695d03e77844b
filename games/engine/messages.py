"""The engine's messages and errors. They are templates, which games/common/translation.py translates and fills in."""

from collections.abc import Mapping
from typing import NamedTuple


def gettext_noop(text: str) -> str:
    """Marks a sentence for makemessages, which looks for this name."""
    return text


class Message(NamedTuple):
    template: str
    card: int | None = None
    other: int | None = None
    values: Mapping[str, object] = {}


class EngineError(Exception):
    def __init__(self, template: str, card: int | None = None, other: int | None = None, **values: object) -> None:
        super().__init__(template)
        self.message = Message(template, card, other, values)


class Malformed(EngineError):
    """Text that is not a move, a deal number or a position."""


class Illegal(EngineError):
    """Something that the rules do not allow in this position."""
