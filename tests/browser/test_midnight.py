"""Three people have the daily, a circle and the table open while the server's day changes."""

import os
import time
from contextlib import ExitStack
from datetime import datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.table import PHONE, Table
from tests.server import ZONE_AT_NOON, Server
from tests.services import new_database
from tests.site.conftest import postgres, redis  # noqa: F401

SECONDS_LEFT = 4


def set_clock(path, offset=0, limit="inf"):
    path.with_suffix(".new").write_text(f"{offset} {limit}")
    path.with_suffix(".new").replace(path)


@pytest.fixture(params=[1, pytest.param(2, marks=pytest.mark.slow)], ids=["one process", "two processes"])
def sites(request, tmp_path):
    set_clock(tmp_path / "clock")
    paths = [str(Path(__file__).parents[1] / "clock"), *filter(None, [os.environ.get("PYTHONPATH")])]
    settings = {"TEST_CLOCK": str(tmp_path / "clock"), "PYTHONPATH": os.pathsep.join(paths)}
    if request.param == 2:
        database, cache = map(request.getfixturevalue, ["postgres", "redis"])
        settings |= {"DATABASE_URL": new_database(database.url), "REDIS_URL": cache.url, "ALASKA_SECRET_KEY": "k" * 50}
    with ExitStack() as stack:
        running = [stack.enter_context(Server(tmp_path / str(index), **settings)) for index in range(request.param)]
        yield running[0], running[-1]
    assert not any("Traceback" in site.log.read_text() for site in running)


def test_the_daily_and_a_circle_move_on_to_the_next_day(sites, visit, tmp_path):
    start = datetime.now(ZoneInfo(ZONE_AT_NOON)).replace(hour=0, minute=0, second=0, microsecond=0)
    midnight = start + timedelta(days=1)
    today, tomorrow = start.date(), midnight.date()
    ada, bo, cy = (Table(visit(f"/daily/{today}/play/", site=site, size=PHONE)) for site in (*sites, sites[1]))
    circle = ada.post("/api/circles/", {"nickname": "Ada"})
    for table, nickname in ((bo, "Bo"), (cy, "Cy")):
        table.post("/api/circles/join/", {"code": circle["link"], "nickname": nickname})
    for table in (ada, bo):
        table.page.reload()
        table.settle()
    ada.play_elsewhere()
    bo.play_any_move()
    expect(bo.page.locator("#rivals li").first).to_contain_text("Ada won")
    expect(ada.page.locator("#won-circles")).to_contain_text("Your rank: 1 of 2.")

    # The clock waits just before midnight until every page is open, however slow the machine is.
    almost = midnight.timestamp() - SECONDS_LEFT
    set_clock(tmp_path / "clock", 86_400, almost)
    daily = ada.page.context.new_page()
    daily.goto("/daily/")
    cy.page.goto(f"/circles/{circle['id']}/")
    expect(cy.page.locator(f"#contest-{today} h2")).to_have_text("Today’s daily challenge")
    expect(daily.locator(f'a[href="/daily/{today}/play/"], #my-result').first).to_be_attached()
    set_clock(tmp_path / "clock", almost - time.time())
    expect(cy.page.locator(f"#contest-{today} h2")).to_have_text("Yesterday’s daily challenge", timeout=20_000)
    expect(cy.page.locator(f"#play-{tomorrow}")).to_be_visible()
    expect(daily.locator(f'a[href="/daily/{tomorrow}/play/"]').first).to_be_visible()

    ada.press("Rematch")
    expect(ada.page.locator("#won")).to_be_hidden()
    expect(cy.page.locator("#deals section", has_text="From \u2068Ada")).to_contain_text("new")
    expect(bo.page.locator("body.challenge-waits")).to_be_attached()
    expect(bo.page.locator("dialog[open]")).to_have_count(0)

    bo.play_elsewhere()
    expect(bo.page.locator("#won-result")).to_contain_text("this win is not ranked")
    cy.page.locator(f"#fold-{today}").click()
    expect(cy.page.locator(f"#contest-{today} li b")).to_have_text(["1. Ada", "Bo"])
    expect(cy.page.locator(f"#contest-{today} li").last).to_contain_text("late")
    assert cy.page.request.get("/api/circles/").json()["circles"][0]["challenge"] is None

    bo.page.keyboard.press("Escape")
    bo.press("Menu")
    bo.page.get_by_role("link", name="New challenge from").click()
    bo.page.wait_for_url("**/deal/**")
    expect(bo.page.locator("#this-deal-title")).to_have_text(ada.page.locator("#this-deal-title").text_content())
    expect(bo.page.locator("#rivals")).to_contain_text("Ada has not started")
    expect(bo.page.locator("body.challenge-waits")).to_have_count(0)
