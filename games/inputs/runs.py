"""An outbox, parsed: for each of several games, a run of actions that the page has already played."""

from typing import Any, NamedTuple, NotRequired, TypedDict

from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.common.limits import MOST_ACTIONS, MOST_RUNS
from games.common.tickets import Ticket, parse_ticket
from games.selectors.games import parse_game_id

from .actions import BY_SOLVER, Action, ActionJson, parse_action
from .fields import Fields


class RunJson(TypedDict):
    ticket: str
    game: NotRequired[str]
    version: int
    actions: list[ActionJson]
    in_hand: NotRequired[bool]
    copy: NotRequired[bool]


class OutboxJson(TypedDict):
    outbox: list[RunJson]


class Run(NamedTuple):
    ticket: Ticket
    game_id: int | None  # saves a search; the ticket decides
    version: int  # before the first action
    actions: list[Action]
    in_hand: bool
    wants_copy: bool


def parse_outbox(data: Any) -> list[Run]:
    return Fields(data, OutboxJson.__annotations__).listed("outbox", MOST_RUNS, _parse_run)


def _parse_run(data: Any) -> Run:
    fields = Fields(data, RunJson.__annotations__)
    version, actions = fields.number("version", 0, 2**31), fields.listed("actions", MOST_ACTIONS, parse_action)
    if any(action.version != expected for expected, action in enumerate(actions, version)):
        raise RequestError("invalid", _("The versions of a run’s actions must count up from its own."))
    if any(action.kind in BY_SOLVER for action in actions):
        raise RequestError("invalid", _("Send a Rewind or an Auto Play by itself, not in an outbox."))
    ticket = parse_ticket(fields.text("ticket", 200))
    game_id = parse_game_id(fields.text("game", 18)) if fields.has("game") else None
    return Run(ticket, game_id, version, actions, fields.flag("in_hand"), fields.flag("copy"))
