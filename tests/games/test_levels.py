import json
import random
from pathlib import Path

import pytest

from games.engine.deals import deal
from games.engine.levels import BANDS
from games.engine.rules import rules_for
from games.engine.solver.grading import find_deal
from games.engine.solver.model_player import count_wins
from games.engine.solver.state import rule_table, state_of
from games.models import StockedDeal
from games.services import deal_pool
from games.store.writer import writer
from tests.engine.positions import KINGS

STARTERS = json.loads((Path(__file__).parents[2] / "games/migrations/starter_deals.json").read_text())


def test_stocked_deals_are_dealt_once_and_then_the_supply_goes_on(script):
    writer.run(lambda batch: StockedDeal.objects.all().delete())
    writer.run(lambda batch: StockedDeal.objects.create(variant="alaska", level="normal", deal=3))
    views = [script.start() for _ in range(3)]
    assert views[0]["deal"] == "3"
    assert len({view["deal"] for view in views}) == 3
    assert {(view["level"], view["source"]) for view in views} == {("normal", "dealt")}


def test_topping_up_fills_the_emptiest_shelf(database):
    writer.run(lambda batch: StockedDeal.objects.all().delete())
    assert deal_pool.top_up()
    assert deal_pool.top_up()
    assert StockedDeal.objects.values("variant", "level").distinct().count() == 2


@pytest.mark.parametrize(("variant", "level"), BANDS)
def test_the_deals_that_a_new_site_starts_with_are_proved_and_in_their_band(variant, level):
    numbers = STARTERS[variant][level]
    assert len(set(numbers)) == len(numbers) >= 100
    for number in random.Random(1).sample(numbers, 8):
        assert find_deal(rules_for(variant, level), BANDS[variant, level], [number]).number == number


def test_a_new_site_deals_from_its_starters(server):
    assert int(server.script().start(level="hard")["deal"]) in STARTERS["alaska"]["hard"]


def test_the_model_player_wins_about_as_often_as_people():
    wins = sum(count_wins(rule_table(KINGS), state_of(deal(number)), 6, number) for number in range(1, 501))
    assert 0.03 < wins / 3000 < 0.08
