"""One deal a day for everyone, made by whoever asks first."""

import threading
from datetime import date

from games.engine.levels import DAILY_BANDS
from games.engine.rules import rules_for
from games.models import Daily
from games.solving import graded_deal
from games.writer import writer

VARIANT = "alaska"
_DIGITS = 20  # the visible cards would give away a small number

_making = threading.Lock()


def level_on(day: date) -> str:
    return DAILY_BANDS[day.weekday()][0]


def daily_for(day: date) -> Daily:
    if daily := Daily.objects.filter(date=day).first():
        return daily
    with _making:
        return Daily.objects.filter(date=day).first() or _make(day)


def _make(day: date) -> Daily:
    level, band = DAILY_BANDS[day.weekday()]
    number, rate = graded_deal(rules_for(VARIANT, level), band, _DIGITS)
    # If another process got there first, its deal stands.
    return writer.run(lambda: Daily.objects.get_or_create({"deal": str(number), "predicted": rate}, date=day)[0])
