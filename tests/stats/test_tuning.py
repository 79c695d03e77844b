from datetime import date
from itertools import count

import pytest

from games.engine.levels import BANDS, DAILY_BANDS, DAILY_STEPS, STEPS
from games.engine.rules import rules_for
from games.engine.solver.grading import find_deal
from games.models import Daily, StockedDeal, Tuning
from games.services import daily, moderation, stock
from games.store.writer import writer

SHELF = ("alaska", "normal")


def tune(staff, level, step, variant="alaska"):
    return staff.post("/admin/dashboard/tune/", {"variant": variant, "level": level, "step": step}, follow=True)


@pytest.fixture
def graded(database, monkeypatch):
    """One small shelf holding deals 1 to 3. Returns the band of each deal graded since."""
    bands, numbers = {}, count(100)

    def grade(rules, band, digits):
        bands[number := next(numbers)] = band
        return number, band.least

    for module in (stock, daily):
        monkeypatch.setattr(module, "graded_deal", grade)
    monkeypatch.setattr(stock, "BANDS", {SHELF: BANDS[SHELF]})
    monkeypatch.setattr(stock, "SHELF_SIZE", 10)
    writer.run(lambda batch: StockedDeal.objects.all().delete())
    old = [StockedDeal(variant="alaska", level="normal", deal=deal) for deal in (1, 2, 3)]
    writer.run(lambda batch: StockedDeal.objects.bulk_create(old))
    return bands


def test_the_stock_follows_a_change_and_new_game_never_waits(staff, script, graded):
    tune(staff, "normal", 1)
    assert script.start()["deal"] == "1"
    assert not graded
    stock.top_up()
    assert script.start()["deal"] == "100"
    stock.fill()
    assert {graded[each.deal] for each in StockedDeal.objects.all()} == {STEPS[SHELF][1]}


@pytest.mark.parametrize("level", ["normal", "daily"])
def test_deals_being_graded_during_a_change_are_dropped(graded, clock, monkeypatch, level):
    grade = stock.graded_deal

    def interrupted(*order):
        moderation.tune("alaska", level, -1, "operator")
        return grade(*order)

    for module in (stock, daily):
        monkeypatch.setattr(module, "graded_deal", interrupted)
    if level == "daily":
        assert graded[int(daily.daily_for(date(2026, 3, 12)).deal)] == DAILY_STEPS[-1][3]
    else:
        stock.top_up()
        assert not StockedDeal.objects.filter(stale=False).exists()


def test_only_dailies_that_have_not_begun_change(staff, graded):
    daily.make_ahead()
    tune(staff, "daily", 2)
    daily.make_ahead()
    today, tomorrow = Daily.objects.order_by("date")
    assert today.deal == "100"
    assert graded[int(tomorrow.deal)] == DAILY_BANDS[1][1]  # Thursday is as Tuesday was


def test_a_change_is_logged_once_and_marked_on_the_chart(staff, script):
    script.win()
    tune(staff, "hard", 1)
    page = tune(staff, "hard", 1)
    assert Tuning.objects.count() == 1
    assert "operator · Hard: gentler" in page.text
    assert [(row.label, row.note) for row in page.context["stretches"] if row.note] == [("11 Mar", "Hard: gentler")]
    assert page.context["promises"][2].note.band == "2%–6%"
    for query in ("variant=yukon", "level=easy", "source=chosen", "to=2026-03-10"):
        assert not any(row.note for row in staff.get(f"/admin/dashboard/?{query}").context["stretches"])


def test_only_staff_tune_and_only_to_a_known_step(staff):
    for order in [("hard", -1), ("normal", 3), ("normal", "x"), ("classic", 1), ("daily", 1, "yukon"), ("easy", 1, "")]:
        assert "no such setting" in tune(staff, *order).text
    staff.logout()
    tune(staff, "normal", 1)
    assert not Tuning.objects.exists()


@pytest.mark.slow
def test_no_step_has_a_band_so_rare_that_grading_would_not_end():
    bands = {(*shelf, band) for shelf, steps in STEPS.items() for band in steps.values()}
    bands |= {("alaska", "normal", band) for week in DAILY_STEPS.values() for band in week}
    for variant, level, band in bands:
        find_deal(rules_for(variant, level), band, range(1, 3000))
