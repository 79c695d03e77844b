import re
from datetime import date
from itertools import count

import pytest

from games.engine.fair_deals import FairDeal
from games.engine.levels import DAILY_BANDS, DAILY_STEPS, STEPS
from games.engine.rules import rules_for
from games.engine.solver.grading import find_deal
from games.models import Daily, Tuning
from games.services import daily, deal_pool, moderation
from games.store.writer import writer
from stats.models import DayTotals
from tests.games.pool import set_pool

SHELF = ("alaska", "normal")
MARK = "Hard: easier, from 11 Mar 2026"


def tune(staff, level, step, variant="alaska"):
    return submit(staff, {"variant": variant, level: step, f"{level}-was": "0" if step else "1"})


def submit(staff, form):
    return staff.post("/admin/dashboard/tune/", form, follow=True)


@pytest.fixture
def graded(database, monkeypatch):
    """A pool of deals 1 to 3. Returns the band of each deal graded since."""
    bands, numbers = {}, count(100)

    def grade(rules, band, digits):
        bands[number := next(numbers)] = band
        return number, band.least

    for module in (deal_pool, daily):
        monkeypatch.setattr(module, "graded_deal", grade)
    monkeypatch.setattr(deal_pool, "FEWEST_IN_BAND", 20)
    set_pool([1], win_rate=0.25)
    deal_pool.add([FairDeal(*SHELF, 2, 0.16), FairDeal(*SHELF, 3, 0.3)])
    return bands


def test_the_pool_follows_a_change_and_new_game_never_waits(staff, script, new_script, graded):
    tune(staff, "normal", 1)
    assert [script.start()["deal"] for _ in range(2)] == ["3", "1"]  # in the new band, and then the nearest to it
    assert not graded
    deal_pool.grow()
    assert list(graded.values()) == [STEPS[SHELF][1]] * 19
    assert int(script.start()["deal"]) in graded
    tune(staff, "normal", -1)
    assert new_script().start()["deal"] == "2"


def test_a_daily_being_graded_during_a_change_is_dropped(graded, clock, monkeypatch):
    grade = daily.graded_deal

    def interrupted(*order):
        moderation.tune("alaska", "daily", -1, "operator")
        return grade(*order)

    monkeypatch.setattr(daily, "graded_deal", interrupted)
    assert graded[int(daily.daily_for(date(2026, 3, 12)).deal)] == DAILY_STEPS[-1][3]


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
    assert "operator · Hard: easier" in page.text
    assert [(row.label, row.note) for row in page.context["periods"] if row.note] == [("11 Mar", MARK)]
    assert [str(each) for each in page.context["messages"]] == [f"Saved. Alaska · {MARK}."]  # as after one click
    assert page.context["level_checks"][2].difficulty.step == 1
    assert f"Dashed line · {MARK}" in staff.get("/admin/dashboard/?from=2020-01-01").text
    for query in ("variant=yukon", "level=easy", "source=chosen", "to=2026-03-10"):
        assert not any(row.note for row in staff.get(f"/admin/dashboard/?{query}").context["periods"])


def test_set_applies_each_choice_that_was_changed_and_no_other(staff):
    tune(staff, "normal", 1)  # in another tab
    shown = {f"{level}{was}": "0" for level in ("easy", "normal", "hard", "daily") for was in ("", "-was")}
    assert "Nothing was changed" in submit(staff, {"variant": "alaska", **shown}).text
    submit(staff, {"variant": "alaska", **shown, "easy": "-1", "hard": "2"})
    assert [Tuning.step_of("alaska", level) for level in ("easy", "normal", "hard", "daily")] == [-1, 1, 2, 0]


def test_logging_in_after_set_leads_back_to_the_dashboard(staff):
    assert "Nothing was changed" in staff.get("/admin/dashboard/tune/?variant=yukon", follow=True).text


def store(variant, level, played, unassisted, helped=0, day=date(2026, 3, 11)):
    key = {"variant": variant, "day": day, "level": level, "source": "dealt"}
    rows = [DayTotals(**key, assisted=False, played=played - helped, won=unassisted)]
    rows += [DayTotals(**key, assisted=True, played=helped, won=helped)] if helped else []
    writer.run(lambda batch: DayTotals.objects.bulk_create(rows))


def test_a_verdict_offers_its_step_and_then_counts_only_later_games(staff, clock):
    store("yukon", "normal", 100, 5)
    page = staff.get("/admin/dashboard/").text
    assert "No. Yukon Normal is too hard." in page
    ((level, step),) = re.findall(r'name="(\w+)" value="(-?\d)">Make Yukon Normal easier', page)
    submit(staff, {"variant": "yukon", level: step})
    assert Tuning.step_of("yukon", "normal") == 1
    clock.advance(days=1)
    store("yukon", "normal", 40, 20, day=date(2026, 3, 12))
    for query, played, verdict in [("", 40, "no change needed"), ("to=2026-03-11", 0, "too few games to tell")]:
        check = staff.get(f"/admin/dashboard/?variant=yukon&{query}").context["level_checks"][1]
        assert (check.results.all_wins["played"], check.verdict) == (played, (verdict, None))
        assert "after the change on 11 Mar 2026" in check.note


def test_a_change_that_is_taken_back_on_its_day_is_only_logged(staff, script):
    script.win()
    for step in (1, 0):
        page = tune(staff, "hard", step)
    assert len(page.context["changes"]) == 2
    assert "Dashed line" not in page.text
    assert page.context["level_checks"][2].verdict.text == "too few games to tell"


@pytest.mark.parametrize(
    ("level", "played", "unassisted", "helped", "verdict"),
    [
        ("hard", 96, 1, 0, ("below target, but too early to tell", None)),
        ("hard", 100_000, 1, 0, ("too hard", 1)),
        ("hard", 100, 60, 0, ("too easy, even at its hardest setting", None)),
        ("easy", 30, 24, 6, ("no change needed", None)),
        ("normal", 100, 5, 90, ("no change needed", None)),
        ("normal", 100, 90, 0, ("too easy", -1)),
        ("normal", 29, 0, 0, ("too few games to tell", None)),
    ],
)
def test_a_level_is_judged_against_the_range_for_people(staff, level, played, unassisted, helped, verdict):
    store("alaska", level, played, unassisted, helped)
    checks = staff.get("/admin/dashboard/").context["level_checks"]
    assert [check.verdict for check in checks if check.difficulty.level == level] == [verdict]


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
