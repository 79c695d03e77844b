import pytest

from tests.browser.table import PHONE, TABLET
from tests.lines import WINNING_LINE


@pytest.fixture
def tablet(open_table):
    return open_table(size=TABLET, has_touch=True, is_mobile=True)


def swipe(table, *points):
    session = table.page.context.new_cdp_session(table.page)
    for kind, (x, y) in zip(["touchStart"] + ["touchMove"] * (len(points) - 1), points, strict=True):
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    table.settle()


def test_a_game_is_won_on_a_phone_by_touch_alone_with_no_dragging(open_table):
    table = open_table(size=PHONE, has_touch=True, is_mobile=True)
    table.choose("Tap the card, then its place")
    for move in WINNING_LINE:
        table.page.touchscreen.tap(*table.point_on(table.card(move[:2])))
        table.page.touchscreen.tap(*table.point_on(table.place_for(move)))
        table.settle()
    table.expect_win()


def test_a_tap_that_slips_is_still_a_tap(tablet):
    x, y = tablet.point_on(tablet.card("7C"))
    swipe(tablet, (x, y), (x + 6, y + 5), (x + 13, y + 11))
    tablet.expect_moves(1)


def test_a_drag_never_scrolls_and_pinching_is_left_to_the_browser(open_table):
    table = open_table(size=PHONE, has_touch=True, is_mobile=True, settings={"zoom": 1.2, "welcomed": True})
    (x, y), end = table.point_on(table.card("7C")), table.point_on(table.card("8C"))
    swipe(table, (x, y), (x - 40, y + 20), (x - 80, y + 90), end)
    table.expect_moves(1)
    assert table.page.evaluate("felt.scrollWidth > felt.clientWidth")
    assert table.page.evaluate("felt.scrollLeft") == 0
    assert table.page.evaluate("scrollY") == 0
    assert table.card("7C").evaluate("card => getComputedStyle(card).touchAction") == "pinch-zoom"
    assert "scal" not in table.page.locator("meta[name=viewport]").get_attribute("content").replace("initial-scale", "")


def test_a_triple_tap_makes_one_move(tablet):
    point = tablet.point_on(tablet.card("7C"))
    for _ in range(3):
        tablet.page.touchscreen.tap(*point)
    tablet.settle()
    assert tablet.view()["moves"] == 1
    assert not tablet.page.locator("#notices").inner_text()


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
