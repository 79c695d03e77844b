"""What the table says when a card does not move, and where the focus goes afterwards."""

from playwright.sync_api import expect

from tests.lines import WINNING_LINE


def test_a_card_is_not_said_to_need_the_card_that_it_lies_on(open_table):
    table = open_table()
    table.play_elsewhere(WINNING_LINE[:1])
    table.tap("4C")
    table.expect_notice("The 4 of clubs needs the 3 of clubs at the end")
    assert table.marked("needed") == {"3C"}


def test_a_drop_on_the_toolbar_takes_away_the_last_cards_reason(open_table):
    table = open_table()
    table.tap("KH")
    table.expect_notice("The King of hearts needs")
    mouse = table.page.mouse
    mouse.move(*table.point_on(table.card("4C")))
    mouse.down()
    mouse.move(*table.point_on(table.page.locator("#undo span")), steps=3)
    expect(table.page.locator(".held").first).to_be_attached()
    mouse.up()
    expect(table.page.locator("#remark")).not_to_contain_text("King of hearts")


def test_the_focus_goes_to_the_cards_when_a_messages_button_has_gone(open_table):
    table = open_table()
    table.play_elsewhere(WINNING_LINE[:8])
    table.press("Restart")
    table.page.locator("#offers button").press("Enter")
    table.settle()
    assert table.page.evaluate("board.contains(document.activeElement)")
