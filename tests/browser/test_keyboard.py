import pytest
from playwright.sync_api import expect

from tests.lines import WINNING_LINE


def focused(table):
    return table.page.evaluate("document.activeElement.dataset.card")


def play_by_keys(table, move):
    keys, card, target, columns = table.page.keyboard, move[:2], move[3:], table.columns()

    def number_of(name):
        return str(next(n for n, cards in enumerate(columns, 1) if (name in cards if name != "E" else not cards)))

    keys.press(number_of(card))
    for _ in columns[int(number_of(card)) - 1][::-1][: columns[int(number_of(card)) - 1][::-1].index(card)]:
        keys.press("ArrowUp")
    assert focused(table) == card
    keys.press("Space")
    keys.press("f" if target == "F" else number_of(target))
    table.settle()


@pytest.mark.slow
def test_a_game_is_won_by_keyboard_alone_with_each_move_and_turned_card_announced(open_table):
    table = open_table()
    table.page.keyboard.press("ArrowDown")
    turned = 0
    for move in WINNING_LINE:
        play_by_keys(table, move)
        said = table.page.locator("#speech p").last.text_content()
        assert ("foundation" if move[3] == "F" else "column") in said
        turned += said.count("Turned over")
    table.expect_win()
    assert turned == 21
    assert "The game finishes automatically" in said


def test_shortcuts_hint_play_undo_redo_and_open_the_sheet(open_table):
    table = open_table()
    keys = table.page.keyboard
    keys.press("h")
    expect(table.page.locator(".hinted")).to_be_focused()
    for key, depth in [("Enter", 1), ("Control+z", 0), ("Control+y", 1), ("u", 0), ("r", 1)]:
        keys.press(key)
        table.settle()
        assert table.view()["depth"] == depth
    assert focused(table)
    keys.press("?")
    expect(table.page.get_by_role("dialog", name="Keyboard")).to_be_visible()


def test_letter_keys_can_be_turned_off(open_table):
    table = open_table()
    table.choose("Single-letter")
    table.page.keyboard.press("n")
    expect(table.page.locator("#new-game")).to_be_hidden()


def test_the_available_moves_can_be_heard_and_played(open_table):
    table = open_table("/deal/1/")
    table.page.keyboard.press("m")
    expect(table.page.locator("#move-list button")).to_have_count(len(table.view()["legal"]))
    table.press("4 of diamonds onto 3 of diamonds in column 1")
    table.expect_moves(1)


def test_a_screen_reader_plays_a_covered_card_by_its_name(open_table):
    table = open_table("/deal/1/")
    column = table.page.get_by_role("group", name="Column 5, 4 face down")
    column.get_by_role("button", name="4 of diamonds").dispatch_event("click")
    expect(table.page.locator("#speech")).to_contain_text("4 of diamonds onto 3 of diamonds in column 1")


def test_from_a_toolbar_button_keys_lead_to_the_cards_and_enter_plays_a_hint(open_table):
    table = open_table()
    table.page.locator("#undo").focus()
    table.page.keyboard.press("2")
    assert focused(table) == table.columns()[1][-1]
    table.page.locator("#hint").press("Enter")
    expect(table.page.locator(".hinted")).to_be_focused()
    table.page.keyboard.press("Enter")
    table.expect_moves(1)


@pytest.mark.parametrize("key", [{"key": "я", "code": "KeyZ", "ctrlKey": True}, {"key": "г", "code": "KeyU"}])
def test_undo_works_on_a_cyrillic_layout_and_says_what_it_undid(open_table, key):
    table = open_table()
    table.play(WINNING_LINE[:1])
    table.page.locator("body").dispatch_event("keydown", key)
    expect(table.page.locator("#speech p").last).to_contain_text("Undone: 4 of clubs onto 5 of clubs")
