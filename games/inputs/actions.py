"""What a player asks of a game, parsed."""

import zlib
from typing import Any, Literal, NamedTuple, NotRequired, TypedDict

from games.engine.moves import SPACE, Move, parse_move
from games.inputs.fields import Fields
from games.models import Kind

KINDS = {kind.name.lower(): kind for kind in Kind}
BY_SOLVER = (Kind.AUTOPLAY, Kind.REWIND)
_LARGEST = 2**53


class ActionJson(TypedDict):
    action_id: str
    version: int
    type: Literal["move", "undo", "redo", "restart", "recall", "autoplay", "rewind"]
    move: NotRequired[str]
    column: NotRequired[int]
    steps: NotRequired[int]
    active_ms: NotRequired[int]


class Action(NamedTuple):
    action_id: str
    version: int
    kind: Kind
    moves: tuple[Move, ...] = ()  # a move's one, or those worked out for an Auto Play
    space: int | None = None  # counted from 0
    steps: int = 1  # of an Undo or Redo, or the solver's for a Rewind
    active_ms: int | None = None
    assisted: bool = False  # whether the solver chose its moves or steps

    @property
    def checksum(self) -> int:
        return zlib.crc32(self.action_id.encode()) - 2**31


def parse_action(data: Any) -> Action:
    fields = Fields(data, ActionJson.__annotations__)
    action_id, version = fields.text("action_id", 36), fields.number("version", 0, _LARGEST)
    kind = KINDS[fields.choice("type", KINDS)]
    move = fields.parsed("move", parse_move) if kind == Kind.MOVE else None
    column = fields.number("column", 1, 7) if fields.has("column") else None
    return Action(
        action_id,
        version,
        kind,
        (move,) if move else (),
        space=column - 1 if column and move and move.target == SPACE else None,
        steps=fields.number("steps", 1, _LARGEST) if fields.has("steps") else 1,
        active_ms=fields.number("active_ms", 0, _LARGEST) if fields.has("active_ms") else None,
    )


def echoed_id(data: Any) -> str | None:
    """The id to answer with, even if the rest of the action makes no sense."""
    action_id = data.get("action_id") if isinstance(data, dict) else None
    return action_id if isinstance(action_id, str) and len(action_id) <= 100 else None
