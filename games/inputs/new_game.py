"""The game that a player asks for, parsed."""

from datetime import date
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from django.utils.translation import gettext as _

from games.common.days import DAILY_VARIANT, level_on, parse_daily
from games.common.errors import RequestError
from games.common.translation import with_english_labels
from games.engine.deal_text import DailyLink, parse_deal, parse_number
from games.engine.levels import LEVELS, NORMAL, ungraded
from games.engine.messages import Malformed
from games.engine.rules import ALASKA, VARIANTS

from .fields import Fields

if TYPE_CHECKING:
    VariantName = str
    LevelName = str
else:  # the schema lists them
    VariantName = Literal[tuple(VARIANTS)]
    LevelName = Literal[tuple(LEVELS)]


class GameRequestJson(TypedDict, total=False):
    variant: VariantName
    level: LevelName
    deal: str
    daily: str
    as_typed: bool


class GameRequest(NamedTuple):
    variant: str
    level: str
    deal: int | None = None
    daily: date | None = None


def parse_game_request(data: Any) -> GameRequest:
    fields = Fields(data, GameRequestJson.__annotations__)
    variant, level = fields.choice("variant", VARIANTS, ALASKA), fields.choice("level", LEVELS, NORMAL)
    as_typed = fields.flag("as_typed")
    if fields.has("daily"):
        if fields.has("deal") or fields.has("level") or variant != DAILY_VARIANT:
            raise RequestError(
                "invalid", _("The daily challenge has its own deal, level and variant. Send 'daily' alone.")
            )
        return _daily(fields.text("daily", 40))
    if not fields.has("deal"):
        return GameRequest(variant, level)
    text = with_english_labels(fields.typed("deal"))
    try:
        return (
            _as_typed(text, variant, level) if as_typed else GameRequest(variant, ungraded(level), parse_number(text))
        )
    except Malformed as error:
        raise RequestError.of(error) from None


def _daily(text: str | None) -> GameRequest:
    day = parse_daily(text)
    return GameRequest(DAILY_VARIANT, level_on(day), daily=day)


def _as_typed(text: str, variant: str, level: str) -> GameRequest:
    """What the text says of the rules comes before what was chosen beside it."""
    named = parse_deal(text)
    if isinstance(named, DailyLink):
        return _daily(named.date)
    variant, level = named.variant or variant, named.level or level
    check_linked_rules(variant, level)
    return GameRequest(variant, ungraded(level), named.number)


def check_linked_rules(variant: str, level: str) -> None:
    """Refuses in a player's words. A link may leave either out."""
    if variant not in ("", *VARIANTS) or level not in ("", *LEVELS):
        raise RequestError(
            "invalid", _("The end of that link is damaged. Copy it again, or type just the deal’s number.")
        )
