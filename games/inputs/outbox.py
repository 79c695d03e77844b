"""An outbox holds actions that a client has already played. Each run in it is the consecutive actions of one game."""

from typing import Annotated, Self

from django.utils.translation import gettext as _
from pydantic import Field, model_validator

from games.common.errors import RequestError
from games.common.limits import MOST_ACTIONS, MOST_RUNS
from games.common.tickets import Ticket, parse_ticket
from games.selectors.games import parse_game_id

from .actions import NEEDS_SOLVER, Action
from .base import ALLOW_WHOLE_FLOAT, Input, parsed_by


class Run(Input):
    ticket: Annotated[Ticket, parsed_by(parse_ticket, 200)]
    # The ticket identifies the game. The id only saves a query.
    game_id: Annotated[int, parsed_by(parse_game_id, 18)] | None = Field(None, alias="game")
    # This is the game's version before the first action.
    version: Annotated[int, Field(ge=0, le=2**31), ALLOW_WHOLE_FLOAT]
    # If it is given, the run continues only a game that had this fingerprint at that version.
    fingerprint: Annotated[int, Field(ge=0, le=2**32 - 1), ALLOW_WHOLE_FLOAT] | None = None
    actions: Annotated[list[Action], Field(max_length=MOST_ACTIONS, fail_fast=True)]
    # The game's first actions, up to this many, are also in another game of the deal, and are counted only there.
    shared: Annotated[int, Field(ge=0, le=MOST_ACTIONS), ALLOW_WHOLE_FLOAT] = 0
    assisted: bool = False  # The client knows that help was given, which a restored server may have lost.
    make_current: bool = Field(False, alias="in_hand")
    wants_copy: bool = Field(False, alias="copy")

    @model_validator(mode="after")
    def _check_actions(self) -> Self:
        if any(action.version != expected for expected, action in enumerate(self.actions, self.version)):
            raise RequestError("invalid", _("The versions of a run’s actions must count up from its own."))
        if any(action.kind in NEEDS_SOLVER for action in self.actions):
            raise RequestError("invalid", _("Send a Rewind or an Auto Play by itself, not in an outbox."))
        return self


class OutboxInput(Input):
    runs: list[Run] = Field(alias="outbox", max_length=MOST_RUNS, fail_fast=True)
