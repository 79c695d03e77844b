"""One deal a day for everyone, made ahead of its day, or else by whoever first asks for it."""

from datetime import date, timedelta

from django.utils import timezone

from games.engine.levels import DAILY_BANDS
from games.engine.rules import rules_for
from games.inputs.days import DAILY_VARIANT
from games.models import Daily
from games.services.solver_pool import graded_deal
from games.store.batch import SITE
from games.store.writer import writer

_DIGITS = 20  # the visible cards would give away a small number


def daily_for(day: date) -> Daily:
    return Daily.objects.filter(date=day).first() or _make(day)


def _make(day: date) -> Daily:
    level, band = DAILY_BANDS[day.weekday()]
    number, rate = graded_deal(rules_for(DAILY_VARIANT, level), band, _DIGITS)
    # If another thread or process got there first, its deal stands.
    made = {"deal": str(number), "predicted": rate}
    return writer.run(lambda batch: Daily.objects.get_or_create(made, date=day)[0], SITE)


def make_ahead() -> None:
    for ahead in (0, 1):
        daily_for(timezone.localdate() + timedelta(days=ahead))
