import pytest
from playwright.sync_api import expect

from tests.browser.table import SMALL_PHONE, Table
from tests.lines import LOSING_LINE, WINNING_LINE, WINNING_MOVES


@pytest.mark.slow
def test_a_visitor_wins_by_taps_and_drags_with_a_reload_on_the_way(open_table):
    table = open_table()
    for move in WINNING_LINE[:20]:
        table.drag(move)
        table.settle()
    before = table.columns()
    table.page.reload()
    table.settle()
    assert table.columns() == before
    table.expect_moves(20)
    table.play(WINNING_LINE[20:])
    table.expect_win()
    expect(table.page.locator("#won-moves")).to_have_text(str(WINNING_MOVES))


def test_the_front_page_resumes_and_tabs_follow_each_other(open_table):
    table = open_table()
    table.play(WINNING_LINE[:2])
    page = table.page.context.new_page()
    page.goto("/")
    other = Table(page)
    other.play(WINNING_LINE[2:3])
    table.expect_moves(3)
    assert table.columns() == other.columns()


def test_undo_redo_and_a_restart_taken_back(open_table):
    table = open_table()
    dealt = table.columns()
    table.play(WINNING_LINE[:3])
    played = table.columns()
    for label, columns in [("Restart", dealt), ("Restore 3 moves", played), ("Undo", None), ("Redo", played)]:
        table.press(label)
        table.settle()
        assert table.columns() == columns if columns else table.columns() not in (dealt, played)


def test_new_game_can_be_taken_back(open_table):
    table = open_table()
    table.play(WINNING_LINE[:2])
    played = table.columns()
    table.press("New Game")
    table.page.locator("#levels [value=classic]").click()
    table.expect_moves(0)
    table.press("Back to my last game")
    table.expect_moves(2)
    table.page.reload()
    table.settle()
    assert table.columns() == played


def test_an_illegal_drop_goes_back_and_says_why(open_table):
    table = open_table("/deal/1/")
    box = table.card("8C").bounding_box()
    table.drag("8C-3D")
    table.expect_notice("The 8 of clubs cannot go on the 3 of diamonds")
    assert table.card("8C").bounding_box() == box


def test_play_falls_back_to_rest_where_sockets_are_blocked(open_table):
    table = open_table(prepare=lambda page: page.route_web_socket("**/ws/**", lambda socket: socket.close()))
    table.play(WINNING_LINE[:3])
    assert table.view()["moves"] == 3
    expect(table.page.locator("#saved")).to_be_hidden()


def test_offers_outlast_a_card_that_cannot_move_and_a_restart_is_taken_back_after_a_slip(open_table):
    table = open_table()
    table.play_elsewhere(WINNING_LINE[:22])
    played = table.columns()
    table.press("Restart")
    table.tap("KH")
    table.expect_notice(" needs ")
    table.play(WINNING_LINE[1:2])
    table.page.reload()
    table.press("Restore 22 moves")
    table.settle()
    assert table.columns() == played
    assert table.view()["moves"] == 23


def test_a_bad_number_is_explained_in_view(open_table):
    table = open_table(size=SMALL_PHONE)
    table.press("New Game")
    table.page.get_by_text("deal number or link").click()
    table.page.get_by_label("deal number or link").fill("12.5")
    table.press("Play")
    expect(table.page.get_by_text("one whole number")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("earlier", [3, 9])
def test_restart_asks_nothing_and_offers_the_latest_attempt(open_table, earlier):
    table = open_table()
    table.play_elsewhere(WINNING_LINE[:earlier])
    table.press("Restart")
    table.play(LOSING_LINE[:4])
    table.press("Restart")
    table.press("Restore 4 moves")
    table.settle()
    assert table.view()["depth"] == 4


def test_three_moves_after_a_restart_the_way_back_is_only_in_the_menu(open_table):
    table = open_table()
    table.play_elsewhere(WINNING_LINE[:9])
    table.press("Restart")
    table.play(LOSING_LINE[:3])
    expect(table.page.get_by_role("button", name="Restore 9 moves")).to_have_count(0)
    table.press("Menu")
    table.press("Restore 9 moves")
    table.settle()
    assert table.view()["depth"] == 9


@pytest.mark.parametrize("ending", ["a move", "ten seconds"])
def test_the_offer_of_the_last_game_is_short(open_table, ending):
    table = open_table("/deal/2/", prepare=lambda page: page.clock.install())
    table.play_elsewhere(until=lambda view: view["moves"] == 3)
    table.page.goto("/deal/3/")
    offer = table.page.get_by_role("button", name="Back to my last game")
    expect(offer).to_be_visible()
    if ending == "a move":
        table.play(WINNING_LINE[:1])
    else:
        table.page.clock.fast_forward(10_000)
    expect(offer).to_be_hidden(timeout=5000)  # sooner than it would go by itself
