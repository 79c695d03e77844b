"""A request for a new game: its rules, and perhaps a deal number or a daily."""

from datetime import date
from typing import Annotated, NamedTuple

from django.utils.translation import gettext as _
from pydantic import Field

from games.common.days import DAILY_VARIANT, level_on, parse_daily
from games.common.errors import RequestError
from games.common.translation import with_english_labels
from games.engine.deal_text import DailyLink, parse_deal, parse_number
from games.engine.levels import LEVELS, NORMAL, ungraded
from games.engine.messages import Malformed
from games.engine.rules import ALASKA, VARIANTS

from .base import FreeText, Input, one_of

VariantName = Annotated[str, one_of(VARIANTS)]
LevelName = Annotated[str, one_of(LEVELS)]


class GameSpec(NamedTuple):
    """The game to deal. With neither a deal nor a daily, the site picks the deal."""

    variant: str
    level: str
    deal: int | None = None
    daily: date | None = None


class RulesInput(Input):
    variant: VariantName = ALASKA
    level: LevelName = NORMAL


class NewGameInput(RulesInput):
    deal: FreeText | None = None
    daily: Annotated[str, Field(min_length=1, max_length=40)] | None = None
    as_typed: bool = False

    def to_spec(self) -> GameSpec:
        """Reads the date, or the number, label or link in `deal`. Raises RequestError if it names no game."""
        if self.daily is not None:
            if self.model_fields_set & {"deal", "level"} or self.variant != DAILY_VARIANT:
                raise RequestError(
                    "invalid", _("The daily challenge has its own deal, level and variant. Send 'daily' alone.")
                )
            return _daily_spec(self.daily)
        if self.deal is None:
            return GameSpec(self.variant, self.level)
        text = with_english_labels(self.deal)
        try:
            if self.as_typed:
                return self._spec_from_text(text)
            return GameSpec(self.variant, ungraded(self.level), parse_number(text))
        except Malformed as error:
            raise RequestError.of(error) from None

    def _spec_from_text(self, text: str) -> GameSpec:
        """A variant or level that the text names overrides the field of that name."""
        parsed = parse_deal(text)
        if isinstance(parsed, DailyLink):
            return _daily_spec(parsed.date)
        variant, level = parsed.variant or self.variant, parsed.level or self.level
        check_linked_rules(variant, level)
        return GameSpec(variant, ungraded(level), parsed.number)


def _daily_spec(text: str | None) -> GameSpec:
    day = parse_daily(text)
    return GameSpec(DAILY_VARIANT, level_on(day), daily=day)


def check_linked_rules(variant: str, level: str) -> None:
    """Checks a link's variant and level, either of which may be empty. The error is worded for a player."""
    if variant not in ("", *VARIANTS) or level not in ("", *LEVELS):
        raise RequestError(
            "invalid", _("The end of this link is not valid. Copy it again, or enter the deal’s number.")
        )
