import pytest

from .walker import ALL_KINDS, Walker

FEWEST_ROUNDS, MOST_ROUNDS = 3, 12


class Site:
    """In this process, with a clock that the walk moves."""

    is_shared = False

    def __init__(self, new_script, clock):
        self.new_script, self.clock = new_script, clock

    def new_devices(self):
        return self.new_script(), self.new_script()

    def now(self):
        return self.clock.now

    def tick(self, rng):
        self.clock.advance(milliseconds=rng.randint(1, 20_000))

    def pass_days(self, rng):
        hours = rng.choice([3, 13, 23, 25, 50])
        self.clock.advance(hours=hours)
        return hours > 24

    def active_ms(self, rng):
        return rng.choice([500, 4_000, 10**9])


def test_the_site_agrees_with_the_model_on_a_short_walk(new_script, clock, known_daily):
    walker = Walker(Site(new_script, clock), seed=1, players=3)
    walker.walk_a_round()
    walker.check_everything()


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_site_agrees_with_the_model_at_every_step(new_script, clock, known_daily, seed):
    walker = Walker(Site(new_script, clock), seed, players=3)
    for rounds in range(1, MOST_ROUNDS + 1):
        walker.walk_a_round()
        unmet = ALL_KINDS - set(+walker.met)
        if rounds >= FEWEST_ROUNDS and not unmet:
            break
    walker.check_everything()
    assert not unmet
