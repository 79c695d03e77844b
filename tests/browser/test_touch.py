import pytest
from playwright.sync_api import expect

from tests.browser.clumsy import Hand
from tests.browser.table import PHONE, PHONE_ON_ITS_SIDE, TABLET
from tests.lines import WINNING_LINE


@pytest.fixture
def tablet(open_table):
    return open_table(size=TABLET, has_touch=True, is_mobile=True)


def swipe(table, *points, radius=10):
    session = table.page.context.new_cdp_session(table.page)
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * (len(points) - 1), points, strict=True):
        session.send(
            "Input.dispatchTouchEvent",
            {"type": kind, "touchPoints": [{"x": x, "y": y, "radiusX": radius, "radiusY": radius}]},
        )
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    table.settle()


@pytest.mark.slow
def test_a_game_is_won_on_a_phone_by_touch_alone_with_no_dragging(open_table):
    table = open_table(size=PHONE, has_touch=True, is_mobile=True)
    table.choose("Tap a card, then where it goes")
    for move in WINNING_LINE:
        table.page.touchscreen.tap(*table.point_on(table.card(move[:2])))
        table.page.touchscreen.tap(*table.point_on(table.place_for(move)))
        table.settle()
    table.expect_win()


def test_a_tap_that_slips_is_still_a_tap(tablet):
    x, y = tablet.point_on(tablet.card("7C"))
    swipe(tablet, (x, y), (x + 6, y + 5), (x + 13, y + 11))
    tablet.expect_moves(1)


@pytest.mark.parametrize(("way", "opens"), [((9, 20), True), ((20, 60), False), ((20, 60, 5), False)])
def test_a_button_in_a_dialog_takes_a_slip_but_not_a_swipe(tablet, way, opens):
    tablet.press("Menu")
    x, y = tablet.point_on(tablet.page.locator("#menu [data-unfinished]"))
    swipe(tablet, (x, y + 20), *((x, y + 20 - up) for up in way))
    tablet.page.evaluate("new Promise(resolve => setTimeout(resolve, 200))")  # outlasts the wait for a click
    expect(tablet.page.locator("#unfinished")).to_be_visible(visible=opens)


def test_a_touch_with_no_width_drags(tablet):
    (x, y), end = tablet.point_on(tablet.card("7C")), tablet.point_on(tablet.card("8C"))
    swipe(tablet, (x, y), (x - 40, y + 20), end, radius=0)
    assert tablet.log() == ["7C-8C"]


@pytest.mark.parametrize(
    "cancel", [lambda page: page.keyboard.press("Escape"), lambda page: page.mouse.down(button="right")]
)
def test_a_drag_that_is_cancelled_makes_no_move(open_table, cancel):
    table = open_table()
    table.page.mouse.move(*table.point_on(table.card("7C")))
    table.page.mouse.down()
    table.page.mouse.move(*table.point_on(table.card("8C")), steps=3)
    cancel(table.page)
    table.page.mouse.up()
    table.settle()
    assert table.log() == []


def test_a_long_column_scrolls_by_a_swipe_on_a_card_and_follows_a_drag_and_a_hint(open_table):
    table = open_table(size=PHONE_ON_ITS_SIDE, has_touch=True, is_mobile=True, settings={"zoom": 1.6, "welcomed": True})
    table.play_elsewhere(WINNING_LINE[:3])
    felt = table.page.locator("#felt")
    expect(table.page.get_by_role("button", name="Scroll down")).to_be_enabled()
    x, y = table.point_on(table.card(max(table.columns(), key=len)[3]))
    swipe(table, (x, y), (x + 4, y - 30), (x + 90, y - 110))
    assert felt.evaluate("felt => felt.scrollTop") > 50
    assert table.log() == WINNING_LINE[:3]
    felt.evaluate("felt => felt.scrollTop = 9999")
    table.press("Hint")
    expect(table.page.locator(".hinted")).to_be_in_viewport()
    felt.evaluate("felt => felt.scrollTop = 0")
    x, y = table.point_on(table.card("2H"))
    table.page.mouse.move(x, y)
    table.page.mouse.down()
    table.page.mouse.move(x, PHONE_ON_ITS_SIDE["height"] - 10, steps=3)
    expect(felt).to_have_attribute("data-below", "false")


def test_on_a_table_that_scrolls_a_drag_may_set_off_downwards(open_table):
    table = open_table(size=PHONE_ON_ITS_SIDE, has_touch=True, is_mobile=True, settings={"zoom": 1.6, "welcomed": True})
    table.play_elsewhere(WINNING_LINE[:3])
    expect(table.page.locator("#scroll")).to_be_visible()
    (x, y), (end, _) = table.point_on(table.card("4H")), table.point_on(table.card("5H"))
    swipe(table, (x, y), (x, y + 30), ((x + end) / 2, y + 30), (end, y + 30))
    assert table.log() == [*WINNING_LINE[:3], "4H-5H"]


def test_a_back_swipe_loses_neither_the_board_nor_its_history(tablet):
    tablet.play(WINNING_LINE[:3])
    played = tablet.columns()
    tablet.page.goto("/rules/")
    tablet.page.go_back()
    tablet.settle()
    assert tablet.columns() == played
    tablet.press("Undo")
    tablet.settle()
    assert tablet.view()["depth"] == 2


def test_a_thumb_that_rests_on_a_button_during_a_move_does_not_press_it(tablet):
    hand = Hand(chance=None)
    hand.move_to(tablet.page)
    with hand.thumb_on(tablet.point_on(tablet.page.locator("#restart"))):
        hand.stroke(tablet.point_on(tablet.card("7C")))
        tablet.expect_moves(1)
    hand.stroke(tablet.point_on(tablet.card("4C")))
    tablet.expect_moves(2)
    tablet.settle()
    assert tablet.log() == ["7C-8C", "4C-5C"]
