from collections import Counter

import pytest

from games.common import limits
from games.models import StockedDeal
from games.services import deal_pool
from games.store.writer import writer
from tests.games.test_outbox import run, send


@pytest.fixture
def stock(database, monkeypatch):
    """Puts deals 1 to `count` in Alaska's Normal pool, which is low at 10 or fewer."""
    monkeypatch.setattr(deal_pool, "POOL_SIZE", 30)

    def fill(batch, count):
        StockedDeal.objects.all().delete()
        StockedDeal.objects.bulk_create(StockedDeal(variant="alaska", level="normal", deal=n + 1) for n in range(count))

    return lambda count: writer.run(lambda batch: fill(batch, count))


def reserve(script, **body):
    response = script.post("/api/reserves/", body)
    assert response.status_code == 201, response.content
    return response.json()["copies"]


def deals(copies):
    return [int(copy["game"]["deal"]) for copy in copies]


def test_one_request_reserves_several_kinds(script, stock):
    stock(40)
    copies = reserve(
        script, kinds=[{"count": 20}, {"variant": "yukon", "level": "classic", "count": 2}, {"level": "hard"}]
    )
    kinds = Counter((copy["game"]["variant"], copy["game"]["level"]) for copy in copies)
    assert kinds == {("alaska", "normal"): 20, ("yukon", "classic"): 2}
    assert {*deals(copies), *StockedDeal.objects.values_list("deal", flat=True)} >= set(range(1, 41))
    assert StockedDeal.objects.count() == 20
    assert reserve(script, kinds=[]) == []


@pytest.mark.parametrize(
    ("kinds", "status"), [([{"count": 26}] * 2, 413), ([{}] * 13, 413), ([{"count": 0}], 400), ([{"level": "x"}], 400)]
)
def test_a_bad_request_takes_no_deal(script, stock, kinds, status):
    stock(99)
    assert script.post("/api/reserves/", {"kinds": kinds}).status_code == status
    assert StockedDeal.objects.count() == 99


def test_each_kind_counts_as_one_new_game(script, rate_limits, monkeypatch):
    monkeypatch.setattr(limits.GAMES, "most", 2)
    reserve(script, kinds=[{"level": "classic", "variant": name, "count": 25} for name in ("alaska", "yukon")])
    assert script.post("/api/reserves/", {"level": "classic", "count": 1}).status_code == 429


def test_a_low_pool_keeps_its_deals_and_gives_none_twice_to_one_player(script, new_script, stock):
    stock(3)
    copies = reserve(script, kinds=[{"count": 2}, {"count": 2}])
    assert sorted(deals(copies)) == [1, 2, 3]
    send(script, *(run(copy, copy["game"]["legal"][:1]) for copy in copies if copy["game"]["deal"] != "3"))
    assert deals(reserve(script, count=5)) == [3]
    assert (script.start()["deal"], new_script().start()["deal"]) == ("3", "1")
