"""The game that a player asks for, parsed."""

from datetime import date
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypedDict

from django.utils.translation import gettext as _

from games.engine.deals import parse_number
from games.engine.levels import LEVELS, NORMAL, ungraded
from games.engine.rules import ALASKA, VARIANTS
from games.errors import Refusal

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


class Order(NamedTuple):
    variant: str
    level: str
    deal: int | None = None
    daily: date | None = None


def parse_order(data: Any) -> Order:
    fields = Fields(data, OrderJson.__annotations__)
    variant, level = fields.choice("variant", VARIANTS, ALASKA), fields.choice("level", LEVELS, NORMAL)
    if fields.has("daily"):
        if fields.has("deal") or fields.has("level") or variant != DAILY_VARIANT:
            raise Refusal("invalid", _("The daily challenge has its own deal, level and variant. Send 'daily' alone."))
        day = parse_daily(fields.text("daily", 40))
        return Order(variant, level_on(day), daily=day)
    if fields.has("deal"):
        return Order(variant, ungraded(level), fields.parsed("deal", parse_number))
    return Order(variant, level)
