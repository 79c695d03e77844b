"""The menu, New Game, the list of unfinished games, Pause, the sync sign and the browser's Back button."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table import DESKTOP, PHONE_ON_ITS_SIDE, Table
from tests.lines import WINNING_LINE, winning_line

SHORT_PHONE = {"width": 390, "height": 664}
# Records whether the sync sign is ever shown.
WATCH_SIGN = """() => {
  const sign = document.getElementById("saved");
  window.shown = false;
  new MutationObserver(() => (shown ||= !sign.hidden)).observe(sign, { attributes: true });
}"""


def open_unfinished(table, opener="Menu"):
    table.press(opener)
    table.press("Unfinished games")
    return table.page.locator("#unfinished-list button")


@pytest.mark.parametrize("size", [SHORT_PHONE, PHONE_ON_ITS_SIDE], ids=["upright", "sideways"])
def test_the_menu_and_new_game_fit_a_phone(open_table, size):
    table = open_table(size=size)
    for opener in ("Menu", "New Game"):
        table.press(opener)
        assert table.page.get_by_role("dialog").evaluate("box => box.scrollHeight <= box.clientHeight"), opener
        assert_accessible(table.page)
        table.page.keyboard.press("Escape")


@pytest.mark.parametrize("size", [SHORT_PHONE, {"width": 820, "height": 1180}, DESKTOP], ids=str)
def test_the_menu_has_what_the_bar_lacks_and_nothing_twice(open_table, size):
    table = open_table(size=size)
    table.press("Menu")
    for role, name in [("link", "Circles"), ("link", "How to play"), ("button", "Settings"), ("button", "Fullscreen")]:
        assert table.page.get_by_role(role, name=name).count() == 1, name


def test_play_another_deals_the_kind_of_game_that_was_just_won(open_table):
    table = open_table("/?level=normal")
    first = table.view()
    line = winning_line(first)
    table.play_elsewhere(line[:-1])
    table.press("New Game")
    table.page.get_by_role("button", name="Easy").click()
    table.press("Back to my last game")
    table.expect_moves(len(line) - 1)
    table.settle()
    table.drag(line[-1])
    expect(table.page.locator("#play-again")).to_contain_text("Alaska, Normal")
    table.press("Play another")
    table.expect_moves(0)
    expect(table.page.locator("#level")).to_have_text("Normal")


def test_new_game_then_enter_deals_a_shared_deals_variant_at_the_players_usual_level(open_table):
    table = open_table("/deal/7/?variant=yukon")
    table.press("New Game")
    expect(table.page.get_by_label("deal number or link")).to_be_hidden()
    table.page.keyboard.press("Enter")
    expect(table.page.locator("#level")).to_have_text("Yukon · Easy")


def test_unfinished_games_are_resumed_offline(open_table, network):
    table = open_table("/deal/1/", site=network)
    table.play(["7S-6S"])
    table.page.goto("/deal/3/")
    table.settle()
    table.play(WINNING_LINE[:2])
    table.cut_off(network)
    rows = open_unfinished(table, "New Game")
    expect(rows).to_contain_text(["Alaska, deal 3", "Alaska, deal 1"])
    assert_accessible(table.page)
    rows.last.click()
    table.expect_moves(1)
    expect(table.page.get_by_role("dialog")).to_have_count(0)


def test_unfinished_games_follow_what_was_played_on_another_device(open_table):
    table = open_table("/deal/3/")
    table.play(WINNING_LINE[:1])
    table.page.goto("/deal/1/")
    table.settle()
    table.play(["7S-6S"])
    other = open_table("/deal/3/", prepare=lambda page: page.context.add_cookies(table.page.context.cookies()))
    for move in WINNING_LINE[1:3]:
        other.drag(move)
        other.settle()
    rows = open_unfinished(table)
    expect(rows).to_contain_text(["Moves: 3", "Moves: 1"])
    open_unfinished(other).filter(has_text="deal 1").click()
    other.expect_moves(1)
    assert other.columns() == table.columns()


def test_paused_time_is_not_counted_even_across_a_reload(open_table):
    table = open_table(prepare=lambda page: page.clock.install())
    page = table.page
    table.play(WINNING_LINE[:1])
    page.clock.fast_forward("01:00")
    page.locator("#pause").click()
    page.clock.fast_forward("01:00")
    page.reload()
    expect(page.get_by_role("dialog", name="Paused")).to_be_visible()
    page.clock.fast_forward("01:00")
    page.keyboard.press("p")
    expect(page.get_by_role("dialog")).to_have_count(0)
    table.settle()
    page.clock.fast_forward("01:00")
    table.play(WINNING_LINE[1:2])
    expect(page.locator("#time")).to_contain_text("2:")


def test_the_sync_sign_shows_only_for_a_slow_save(open_table, network):
    table = open_table(site=network, prepare=lambda page: page.clock.install())
    table.page.clock.pause_at(table.page.evaluate("Date.now()") / 1000 + 1)
    table.page.evaluate(WATCH_SIGN)
    network.hang()
    table.tap(WINNING_LINE[0][:2])
    expect(table.page.locator("#saved")).to_have_attribute("data-state", "saving")
    table.page.clock.run_for(800)
    assert not table.page.evaluate("shown")
    table.page.clock.run_for(800)
    table.expect_sign("Saving")


def test_a_phone_shows_the_date_of_a_daily(open_table):
    table = open_table("/daily/2026-03-10/play/", size=SHORT_PHONE)
    expect(table.page.locator("#level")).to_contain_text("10 Mar 2026")


def test_back_closes_a_dialog_and_otherwise_leaves_the_page(visit):
    page = visit("/rules/")
    page.goto("/deal/3/")
    table = Table(page)
    table.press("New Game")
    table.press("Play another")
    page.wait_for_url(lambda url: "deal" not in url)
    address = page.url
    open_unfinished(table)
    page.go_back()
    expect(page.get_by_role("dialog")).to_have_count(0)
    assert page.url == address

    table.press("Menu")
    page.reload()
    table.press("Menu")
    page.get_by_role("link", name="Lessons").click()
    page.wait_for_url("**/lessons/")
    page.go_back()
    table.settle()
    page.evaluate("history.back()")
    page.wait_for_url("**/rules/")


def test_a_replay_scrolls_to_the_card_that_moves(open_table):
    table = open_table(size=PHONE_ON_ITS_SIDE, settings={"zoom": 1.6, "welcomed": True}, motion=True)
    table.play_elsewhere(WINNING_LINE[:12])
    table.page.goto(f"/games/{table.view()['id']}/replay/")
    for move in WINNING_LINE[:12]:
        table.press("Next")
        table.settle()
        expect(table.card(move[:2])).to_be_in_viewport(ratio=0.2)
