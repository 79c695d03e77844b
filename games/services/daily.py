"""One deal a day for everyone, made by whoever asks first."""

import threading
from datetime import date

from games.engine.levels import DAILY_BANDS
from games.engine.rules import rules_for
from games.inputs.days import DAILY_VARIANT
from games.models import Daily
from games.services.solver_pool import graded_deal
from games.store.batch import SITE
from games.store.writer import writer

_DIGITS = 20  # the visible cards would give away a small number

_making = threading.Lock()


def daily_for(day: date) -> Daily:
    if daily := Daily.objects.filter(date=day).first():
        return daily
    with _making:
        return Daily.objects.filter(date=day).first() or _make(day)


def _make(day: date) -> Daily:
    level, band = DAILY_BANDS[day.weekday()]
    number, rate = graded_deal(rules_for(DAILY_VARIANT, level), band, _DIGITS)
    # If another process got there first, its deal stands.
    made = {"deal": str(number), "predicted": rate}
    return writer.run(lambda batch: Daily.objects.get_or_create(made, date=day)[0], SITE)
