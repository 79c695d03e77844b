"""The filters that choose which games a report covers, parsed from a query string."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Annotated, Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import Field

from games.common.days import parse_date
from games.common.errors import RequestError
from games.engine.rules import ALASKA
from games.inputs.base import Input, one_of, parsed_by
from games.inputs.new_game import LevelName, VariantName
from games.models import Source

LONGEST_RANGE = 3660  # days
QUERY: dict[str, type] = dict.fromkeys(["from", "to", "variant", "level", "source"], str)
_EARLIEST, _LATEST = date(2000, 1, 1), date(2999, 12, 31)


class FiltersInput(Input):
    first: Annotated[date, parsed_by(parse_date, 40)] | None = Field(None, alias="from")
    last: Annotated[date, parsed_by(parse_date, 40)] | None = Field(None, alias="to")
    variant: VariantName = ALASKA
    level: LevelName | None = None
    source: Annotated[str, one_of(Source.values)] | None = None


class Filters(NamedTuple):
    first: date
    last: date
    variant: str
    level: str | None = None
    source: str | None = None

    @property
    def length(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def lookups(self) -> dict[str, Any]:
        chosen = {name: value for name in ("variant", "level", "source") if (value := getattr(self, name))}
        return {"day__range": (self.first, self.last), **chosen}

    def previous(self) -> "Filters":
        return self._replace(first=self.first - timedelta(self.length), last=self.first - timedelta(1))


def parse_filters(query: Mapping[str, Any], usual_length: int) -> Filters:
    data = FiltersInput.parse({name: query[name] for name in QUERY if query.get(name)})
    for name, day in (("to", data.last), ("from", data.first)):
        if day and not _EARLIEST <= day <= _LATEST:
            raise RequestError("invalid", _("'%s' must be in the years 2000 to 2999.") % name)
    last = data.last or timezone.localdate()
    filters = Filters(data.first or last - timedelta(usual_length - 1), last, data.variant, data.level, data.source)
    if not 1 <= filters.length <= LONGEST_RANGE:
        raise RequestError("invalid", _("'from' must not be after 'to', nor more than ten years before it."))
    return filters
