"""The game that a player asks for, parsed."""

from datetime import date
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from django.utils.translation import gettext as _

from games.engine.deal_text import DailyLink, parse_deal, parse_number
from games.engine.levels import LEVELS, NORMAL, ungraded
from games.engine.messages import Malformed
from games.engine.rules import ALASKA, VARIANTS
from games.errors import Refusal
from games.wording import with_english_labels

from .days import DAILY_VARIANT, level_on, parse_daily
from .fields import Fields

if TYPE_CHECKING:
    VariantName = str
    LevelName = str
else:  # the schema lists them
    VariantName = Literal[tuple(VARIANTS)]
    LevelName = Literal[tuple(LEVELS)]


class OrderJson(TypedDict, total=False):
    variant: VariantName
    level: LevelName
    deal: str
    daily: str
    as_typed: bool


class Order(NamedTuple):
    variant: str
    level: str
    deal: int | None = None
    daily: date | None = None


def parse_order(data: Any) -> Order:
    fields = Fields(data, OrderJson.__annotations__)
    variant, level = fields.choice("variant", VARIANTS, ALASKA), fields.choice("level", LEVELS, NORMAL)
    as_typed = fields.flag("as_typed")
    if fields.has("daily"):
        if fields.has("deal") or fields.has("level") or variant != DAILY_VARIANT:
            raise Refusal("invalid", _("The daily challenge has its own deal, level and variant. Send 'daily' alone."))
        return _daily(fields.text("daily", 40))
    if not fields.has("deal"):
        return Order(variant, level)
    text = with_english_labels(fields.typed("deal"))
    try:
        return _as_typed(text, variant, level) if as_typed else Order(variant, ungraded(level), parse_number(text))
    except Malformed as error:
        raise Refusal.of(error) from None


def _daily(text: str | None) -> Order:
    day = parse_daily(text)
    return Order(DAILY_VARIANT, level_on(day), daily=day)


def _as_typed(text: str, variant: str, level: str) -> Order:
    """What the text says of the rules comes before what was chosen beside it."""
    named = parse_deal(text)
    if isinstance(named, DailyLink):
        return _daily(named.date)
    variant, level = named.variant or variant, named.level or level
    check_linked_rules(variant, level)
    return Order(variant, ungraded(level), named.number)


def check_linked_rules(variant: str, level: str) -> None:
    """Refuses in a player's words. A link may leave either out."""
    if variant not in ("", *VARIANTS) or level not in ("", *LEVELS):
        raise Refusal("invalid", _("The end of that link is damaged. Copy it again, or type just the deal’s number."))
