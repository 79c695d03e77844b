import sqlite3
from contextlib import closing, contextmanager

import pytest
from django.db import connection

from games.models import Daily
from games.services import daily as daily_service
from games.store.batch import SITE_LOCK
from games.store.writer import writer

from .walker import ALL_KINDS, Walker, daily_deal

FEWEST_ROUNDS, MOST_ROUNDS = 3, 12


class Site:
    """In this process, with a clock that the walk moves."""

    is_shared, can_pass_days = False, True

    def __init__(self, new_script, clock):
        self.new_script, self.clock = new_script, clock

    def new_devices(self):
        return self.new_script(), self.new_script()

    def now(self):
        return self.clock.now

    def tick(self, rng):
        self.clock.advance(milliseconds=rng.randint(1, 20_000))

    def pass_hours(self, hours):
        self.clock.advance(hours=hours)

    @contextmanager
    def restored_afterwards(self):
        with closing(sqlite3.connect(":memory:")) as backup:
            connection.connection.backup(backup)
            yield
            backup.backup(connection.connection)

    def active_ms(self, rng):
        return rng.choice([0, 500, 4_000, 10**9])


@pytest.fixture
def site(new_script, clock, monkeypatch):
    def make_daily(day):
        daily = Daily(date=day, deal=str(daily_deal(day)), predicted=0.25)
        writer.run(lambda batch: daily.save(), SITE_LOCK)
        return daily

    monkeypatch.setattr(daily_service, "_make", make_daily)
    return Site(new_script, clock)


def test_the_site_agrees_with_the_model_on_a_short_walk(site):
    walker = Walker(site, seed=1, players=3)
    walker.walk_a_round()
    walker.check_everything()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_site_agrees_with_the_model_at_every_step(site, seed):
    walker = Walker(site, seed, players=3)
    for rounds in range(1, MOST_ROUNDS + 1):
        walker.walk_a_round()
        unmet = ALL_KINDS - set(+walker.met)
        if rounds >= FEWEST_ROUNDS and not unmet:
            break
    walker.check_everything()
    assert not unmet
