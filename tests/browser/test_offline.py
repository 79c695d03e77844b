"""Whole games with no server, and what the device keeps between visits."""

import os
import re
import signal

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.chromium import FOR_SPEED, find_chromium
from tests.browser.stocked import stocked_server
from tests.browser.table import DESKTOP, STEADY, Table
from tests.lines import WINNING_LINE
from tests.services import eventually

NO_COOKIES = 'Object.defineProperty(document, "cookie", {get: () => "", set() {}})'


def kept_for_offline(page):
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))


@pytest.mark.slow
def test_games_played_with_the_server_gone_outlast_a_killed_browser_and_count_once(browser, tmp_path):
    def open_browser(path, online):
        options = {"executable_path": find_chromium(), "args": FOR_SPEED, "reduced_motion": "reduce"}
        context = browser.browser_type.launch_persistent_context(
            profile, base_url=site.url, viewport=DESKTOP, **options
        )
        context.add_init_script(STEADY)
        context.pages[0].goto(path)
        return Table(context.pages[0], online)

    def kill_browser():
        for process in psutil.Process().children(recursive=True):
            if process.status() != psutil.STATUS_ZOMBIE and str(profile) in " ".join(process.cmdline()):
                os.kill(process.pid, signal.SIGKILL)

    profile = tmp_path / "profile"
    with stocked_server(tmp_path / "site") as site:
        table = open_browser("/deal/3/", online=True)
        table.play_elsewhere(WINNING_LINE[:-2])
        table.wait_for_reserve()
        kept_for_offline(table.page)
        table.page.context.close()  # Chromium writes its cookies only now and then
        site.stop()

        table = open_browser("/", online=False)
        table.play(WINNING_LINE[-2:])
        table.expect_win()
        table.press("Play another")
        expect(table.page.locator("#level")).to_have_text("Easy")
        table.play_any_move()
        expect(table.page.locator("#time")).to_have_text("0:02")
        table.play_any_move()
        columns = table.columns()
        table.expect_sign("Offline")
        kill_browser()

        table = open_browser("/", online=False)
        table.expect_moves(2)
        expect(table.page.locator("#wins")).to_have_text("1")
        table.page.goto("/rules/")
        expect(table.page.get_by_role("heading", name="How to play Alaska Solitaire")).to_be_visible()
        table.page.goto("/stats/")
        table.page.get_by_role("link", name="Back to the game").click()
        site.start()
        table = Table(table.page)
        assert [column["up"] for column in table.view()["columns"]] == columns
        assert table.view()["seconds"] >= 2
        assert {"played": 2, "won": 1}.items() <= table.page.request.get("/api/stats/me/").json().items()
        table.page.context.close()


@pytest.mark.slow
def test_a_new_release_takes_over_by_the_next_visit_and_keeps_the_outbox(open_table, network):
    table = open_table(site=network, service_workers="allow")
    kept_for_offline(table.page)
    release, language = table.page.evaluate("caches.keys()")[0].split()
    table.cut_off(network)
    table.play(WINNING_LINE[:2])
    table.page.goto("about:blank")
    network.rewrite = (release.encode(), b"0" * len(release))
    network.mend()
    table.page.goto("/rules/")
    eventually(lambda: table.page.evaluate("caches.keys()") == [f"{'0' * len(release)} {language}"])
    table.page.goto("/")
    assert Table(table.page).log() == WINNING_LINE[:2]
    assert "0" * len(release) in table.page.content()


def test_the_clock_never_runs_back_on_a_reload(open_table):
    table = open_table(prepare=lambda page: page.clock.install())
    table.play(WINNING_LINE[:1])
    table.page.clock.fast_forward("00:14")
    expect(table.page.locator("#time")).to_have_text(re.compile("0:1[4-9]"))
    table.page.reload()
    table.settle()
    assert table.page.locator("#time").inner_text() >= "0:14"


def test_after_the_cookies_are_cleared_nothing_of_the_last_player_is_shown_or_sent(open_table):
    table = open_table()
    table.play(WINNING_LINE[:2])
    table.choose("Dark")
    table.page.context.clear_cookies()
    table.drag(WINNING_LINE[2])
    table.expect_notice("Some moves were not saved")
    table.expect_moves(0)
    expect(table.page.locator("html")).to_have_attribute("data-theme", "green")
    assert table.page.request.get("/api/stats/me/").json()["played"] == 0


def test_after_the_cookies_are_cleared_a_recovery_code_brings_the_games_back_without_a_warning(open_table):
    table = open_table()
    table.play(WINNING_LINE[:2])
    code = table.post("/api/recovery-codes/")["code"]
    table.page.goto("about:blank")
    table.page.context.clear_cookies()
    table.page.goto(f"/transfer/#{code}")
    table.press("Transfer my games")
    table.page.wait_for_url("**/stats/**")
    table.page.goto("/")
    table.play(WINNING_LINE[2:3])
    table.expect_moves(3)
    expect(table.page.locator("#notice")).to_be_empty()


def test_after_deleting_on_another_device_the_table_starts_afresh(open_table, server):
    table = open_table()
    table.play(WINNING_LINE[:1])
    server.http.delete("/api/players/me/", headers={"Authorization": f"Bearer {table.cookie('alaska_player')}"})
    table.expect_notice("starting as a new player")
    table.expect_moves(0)


def test_blocked_cookies_are_named_as_the_cause(visit):
    page = visit("/", prepare=lambda page: page.add_init_script(NO_COOKIES))
    expect(page.locator("#messages")).to_contain_text("allow cookies")


def test_settings_from_two_tabs_are_both_kept_and_outlast_cleared_storage(open_table):
    table = open_table()
    other = table.page.context.new_page()
    other.goto("/")
    table.choose("Dark")
    Table(other).choose("Four-colour")
    eventually(lambda: len(table.page.request.get("/api/players/me/export/").json()["settings"]) == 3)
    other.close()
    table.page.evaluate("localStorage.clear()")
    table.page.reload()
    expect(table.page.locator("html[data-theme=dark][data-four-colours=true]")).to_be_attached()
