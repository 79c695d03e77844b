"""The days of the daily challenge. Only the server's clock and time zone count."""

import re
from datetime import date, datetime, time, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.engine.levels import DAILY_BANDS
from games.engine.rules import ALASKA

FIRST_DAILY = date(2020, 1, 1)
DAILY_VARIANT = ALASKA


def parse_date(text: str) -> date:
    """Parses a date in year, month, day order. Other orders are refused, because 03/04/2026 is ambiguous."""
    try:
        year, month, day = re.split(r"[-/. ]+", text.strip())
        if len(year) == 4:
            return date(int(year), int(month), int(day))
    except (ValueError, OverflowError):
        pass
    raise RequestError("invalid", _("Write a real date as year, month and day, such as 2026-03-11."))


def parse_daily(text: str | None) -> date:
    today = timezone.localdate()
    day = today if text is None else parse_date(text)
    if day > today:
        raise RequestError("not_found", _("That day has not come yet. Today’s challenge is that of %s.") % today)
    if day < FIRST_DAILY:
        raise RequestError("not_found", _("The first daily challenge is that of %s.") % FIRST_DAILY)
    return day


def closes_at(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


def level_on(day: date) -> str:
    return DAILY_BANDS[day.weekday()][0]
