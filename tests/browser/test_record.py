import re

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table import SMALL_PHONE, STORED, Table
from tests.lines import LOSING_LINE, WINNING_LINE

ANY_TIME = re.compile(r"\d:\d\d")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_transfer_asks_first_then_merges_both_devices(open_table):
    old, new = open_table(size=SMALL_PHONE), open_table("/deal/1/")
    old.play_elsewhere(WINNING_LINE)
    new.play(["4D-3D"])
    old.page.goto("/stats/")
    assert_accessible(old.page)
    old.press("Play on another device")
    expect(old.page.locator("#qr svg")).to_be_visible()
    assert_accessible(old.page)
    new.page.goto(old.page.locator("#transfer-link").input_value())
    expect(new.page.get_by_text("The game you played on this device is kept")).to_be_visible()
    assert new.page.request.get("/api/stats/me/").json()["played"] == 1
    new.press("Transfer my games")
    expect(new.page.locator("#totals .value")).to_have_text(["2", "1", "50%", ANY_TIME, "97", "1", "0"])
    old.page.reload()
    old.page.get_by_role("link", name="Resume").click()
    Table(old.page).expect_moves(1)


def test_a_recovery_code_a_download_and_a_deletion(open_table):
    table = open_table()
    table.play(WINNING_LINE[:1])
    page = table.page
    page.goto("/stats/")
    for opener in ("Get a recovery code", "Delete my data"):
        press(page, opener)
        expect(page.get_by_role("dialog")).to_be_visible()
        assert_accessible(page)
        page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my data").click()
    assert WINNING_LINE[0] in download.value.path().read_text()
    press(page, "Delete my data")
    page.get_by_label("I understand").check()
    press(page, "Delete everything")
    expect(page.get_by_text("Your games have been deleted")).to_be_visible()
    expect(page.get_by_text("You have not played yet")).to_be_visible()
    table.page.evaluate(STORED)
    # All that stays is the random id of the last write, by which other tabs notice the change.
    assert [type(each) for each in table.kept()] == [str]


def test_a_lost_game_is_replayed_reviewed_and_played_on(open_table):
    table = open_table(size=SMALL_PHONE)
    dealt, page = table.columns(), table.page
    table.play_elsewhere(LOSING_LINE)
    lost = table.columns()
    table.press("Menu")
    page.get_by_role("link", name="Review this game").click()
    table.press("Watch replay")
    expect(page.locator("#caption")).to_have_text("The deal")
    assert table.columns() == dealt
    table.press("Next")
    expect(page.locator("#caption")).to_contain_text("Move 1 of 8: 4 of hearts onto 5 of hearts")
    table.press("Play")
    table.press("Pause")
    table.press("Play")
    expect(page.locator("#caption")).to_contain_text("Move 8 of 8")
    assert table.columns() == lost
    table.press("Review")
    assert not table.view()["assisted"]
    table.press("Review anyway")
    expect(page.locator("#report")).to_contain_text("the game could no longer be won")
    expect(page.locator(".mistake")).to_have_count(1)
    assert_accessible(page)
    turning_point = table.columns()
    table.press("Continue from here")
    page.wait_for_url(lambda url: "review" not in url)
    table.settle()
    assert table.columns() == turning_point
    assert table.view()["assisted"] is True


@pytest.mark.slow
def test_a_deals_link_and_the_win_screen_compare_with_everyone(open_table, server):
    rival = server.script()
    view = rival.start(deal="5")
    rival.finish(view)
    table = open_table("/deal/5/")
    table.expect_notice("One other player has tried this deal, and won it. Fewest moves without help:")
    expect(table.page.locator("#messages")).not_to_contain_text("Best time")  # The script was too quick for a person.
    table.play_elsewhere()
    expect(table.page.locator("#won-compared")).to_have_text("One other player has tried this deal, and won it.")
    expect(table.page.locator("#won-help")).to_have_text("Won with help.")


def test_a_second_win_of_a_deal_says_that_it_does_not_count(open_table):
    table = open_table()
    table.play_elsewhere(WINNING_LINE)
    table.expect_win()
    table.page.reload()
    table.settle()
    table.expect_notice("You have already won this deal")
    table.play_elsewhere(WINNING_LINE)
    expect(table.page.locator("#won-yours")).to_contain_text("Only your first win counts")
    expect(table.page.locator("#wins")).to_have_text("1")


def test_a_deal_with_an_unfinished_game_resumes_by_number_and_by_link(open_table):
    table = open_table("/deal/3/")
    table.play_elsewhere(WINNING_LINE[:2])
    table.page.goto("/deal/1/")
    table.settle()
    table.page.locator("#new").click()
    table.page.locator("#number-fold summary").click()
    table.page.locator("#deal-box").fill("3")
    table.page.keyboard.press("Enter")
    table.expect_notice("continuing your earlier game")
    table.expect_moves(2)
    table.page.goto("/deal/3/")
    table.expect_notice("continuing your earlier game")
    table.expect_moves(2)


def test_a_win_counts_the_earlier_games_of_its_deal(open_table):
    table = open_table()
    table.play_elsewhere(WINNING_LINE[:2])
    second = table.post("/api/games/", {"deal": "3", "level": "classic"})
    table.page.goto(f"/games/{second['id']}/")
    table.settle()
    table.play_elsewhere(WINNING_LINE)
    expect(table.page.locator("#won-result")).to_contain_text("your total is 99 moves")
    table.page.goto("/stats/")
    expect(table.page.locator("#totals .value")).to_have_text(["1", "1", "100%", ANY_TIME, "99", "1", "0"])
    games = table.page.locator("#history li")
    expect(games).to_contain_text(["99 moves including earlier attempts", "repeat"])
