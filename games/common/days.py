"""The days of the daily challenge. Only the server's clock and time zone count."""

import re
from datetime import date, datetime, time, timedelta

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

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
    raise RequestError("invalid", _("Enter a date as year, month and day, for example 2026-03-11."))


def parse_daily(text: str | None) -> date:
    today = timezone.localdate()
    day = today if text is None else parse_date(text)
    if day > today:
        raise RequestError("not_found", _("This challenge is not available yet. Today is %s.") % _in_words(today))
    if day < FIRST_DAILY:
        raise RequestError("not_found", _("The first daily challenge was on %s.") % _in_words(FIRST_DAILY))
    return day


def _in_words(day: date) -> str:
    # Translators: a Django date format, such as "j. F Y".
    return date_format(day, pgettext("date format", "j F Y"))


def closes_at(day: date) -> datetime:
    return timezone.make_aware(datetime.combine(day + timedelta(days=1), time()))


def level_on(day: date) -> str:
    return DAILY_BANDS[day.weekday()][0]
