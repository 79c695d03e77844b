import sqlite3
from contextlib import closing
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table import SMALL_PHONE, Table
from tests.lines import winning_line
from tests.server import ZONE_AT_NOON, Server


def begin(page):
    page.get_by_role("link", name="Play the challenge").click()
    return Table(page)


def site_whose_daily_is(deal, folder, days_ago=0):
    site, today = Server(folder, DATABASE_URL=""), datetime.now(ZoneInfo(ZONE_AT_NOON)).date()
    day = today - timedelta(days=days_ago)
    with closing(sqlite3.connect(folder / "alaska.sqlite3")) as database, database:
        database.execute("REPLACE INTO games_daily (date, deal, predicted) VALUES (?, ?, 0.5)", (str(day), deal))
    return site


def test_two_players_see_each_others_result_arrive(visit, tmp_path):
    secret = "73019284657301928465"
    with site_whose_daily_is(secret, tmp_path) as site:
        clipboard = ["clipboard-read", "clipboard-write"]
        tables = [begin(visit("/daily/", site=site, size=SMALL_PHONE, permissions=clipboard)) for _ in range(2)]
        line = winning_line(tables[0].view(), secret)
        watchers = [table.page.context.new_page() for table in tables]
        for watcher in watchers:
            watcher.goto("/daily/")
        reloads = []
        watchers[1].on("request", lambda request: "/daily/" in request.url and reloads.append(request.url))
        for count, table in enumerate(tables, 1):
            assert reloads == []  # another's win is drawn from the socket's message alone
            table.play_elsewhere(line[:-1])
            table.play(line[-1:])
            table.expect_win()
            expect(table.page.locator("#won-compared")).to_contain_text("Your rank among all players: 1 of")
            for watcher in watchers:
                expect(watcher.locator("#won")).to_have_text(str(count))
                watcher.locator("#spread").scroll_into_view_if_needed()
                watcher.wait_for_function(
                    "n => window.Chart?.instances[0]?.data.datasets[0].data.includes(n)", arg=count
                )
                expect(watcher.locator(".standings tbody tr")).to_have_count(count)
        expect(watchers[0].locator(".mine")).to_have_count(1)
        expect(watchers[0].locator("#my-result")).to_contain_text("Your rank: 1. You matched or beat 100% of players.")
        assert_accessible(watchers[0])
        tables[1].page.bring_to_front()
        tables[1].press("Share")
        expect(tables[1].page.locator("#shared")).to_contain_text("Copied")
        shared = tables[1].page.evaluate("navigator.clipboard.readText()")
        assert "without help" in shared
        assert secret not in shared


def test_the_cost_of_a_hint_is_said_once_and_takes_no_offer_away(visit, tmp_path):
    with site_whose_daily_is("1395254051", tmp_path) as site:
        table = begin(visit("/daily/", site=site))
        for card in ("JD", "7H", "5C", "8D", "6S"):
            table.tap(card)
            table.settle()
        table.expect_notice("no useful moves left")
        table.press("Hint")
        table.expect_notice("ranks below")
        table.press("Not now")
        table.expect_notice("no useful moves left")
        assert not table.view()["assisted"]
        table.press("Restart")
        table.press("Hint")
        table.expect_notice("Play it")


def test_a_late_win_says_so_on_every_page(visit, tmp_path):
    yesterday = datetime.now(ZoneInfo(ZONE_AT_NOON)).date() - timedelta(days=1)
    with site_whose_daily_is("3", tmp_path, days_ago=1) as site:
        table = begin(visit(f"/daily/{yesterday}/", site=site, size=SMALL_PHONE))
        page, line = table.page, winning_line(table.view(), "3")
        table.play_elsewhere(line[:-1])
        table.play(line[-1:])
        expect(page.locator("#won-result")).to_contain_text("this win is not ranked")
        page.goto(f"/daily/{yesterday}/")
        expect(page.locator("#my-result")).to_contain_text("this win is not ranked")
        expect(page.locator("#won")).to_have_text("0")
        page.goto("/stats/")
        expect(page.locator("#history .tag")).to_have_text("late")
        table.post("/api/circles/", {"nickname": "Ada"})
        (circle,) = page.request.get("/api/circles/").json()["circles"]
        page.goto(f"/circles/{circle['id']}/")
        late = page.locator("#deals li", has_text="· late")
        expect(late.locator("b")).to_have_text("Ada you")
