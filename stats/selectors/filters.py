"""The filters that choose which games a report covers, parsed from a query string."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.days import parse_date
from games.common.errors import RequestError
from games.engine.levels import LEVELS
from games.engine.rules import ALASKA, VARIANTS
from games.inputs.fields import Fields
from games.models import Source

LONGEST_RANGE = 3660  # days
QUERY: dict[str, type] = dict.fromkeys(["from", "to", "variant", "level", "source"], str)
_EARLIEST, _LATEST = date(2000, 1, 1), date(2999, 12, 31)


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
    fields = Fields({name: query[name] for name in QUERY if query.get(name)}, QUERY)
    last = _date(fields, "to") if fields.has("to") else timezone.localdate()
    filters = Filters(
        _date(fields, "from") if fields.has("from") else last - timedelta(usual_length - 1),
        last,
        fields.choice("variant", VARIANTS, ALASKA),
        fields.choice("level", LEVELS) if fields.has("level") else None,
        fields.choice("source", Source.values) if fields.has("source") else None,
    )
    if not 1 <= filters.length <= LONGEST_RANGE:
        raise RequestError("invalid", _("'from' must not be after 'to', nor more than ten years before it."))
    return filters


def _date(fields: Fields, name: str) -> date:
    if not _EARLIEST <= (day := parse_date(fields.text(name, 40))) <= _LATEST:
        raise RequestError("invalid", _("'%s' must be in the years 2000 to 2999.") % name)
    return day
