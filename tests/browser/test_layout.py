"""The table on screen, at many sizes. tests/js/test_layout.py tests the geometry alone."""

import pytest
from playwright.sync_api import expect

from tests.browser.table import DESKTOP, LAPTOP, PHONE, PHONE_ON_ITS_SIDE, SHORT_PHONE, SMALL_PHONE, TABLET
from tests.lines import LOSING_LINE, WINNING_LINE, long_column

BOXES = "nodes => nodes.map(node => node.getBoundingClientRect().toJSON())"
SIZES = [
    {"width": 320, "height": 568},
    {"width": 844, "height": 340},
    SMALL_PHONE,
    PHONE,
    PHONE_ON_ITS_SIDE,
    TABLET,
    DESKTOP,
]
every_size = pytest.mark.parametrize("size", SIZES, ids=lambda size: "{width}x{height}".format(**size))


def overlap(one, other):
    return all(
        min(one[to], other[to]) > max(one[start], other[start]) for start, to in [("x", "right"), ("y", "bottom")]
    )


@pytest.mark.parametrize(("size", "length"), [(SHORT_PHONE, 22), (LAPTOP, 22), (PHONE_ON_ITS_SIDE, 16)], ids=str)
def test_a_long_column_is_wholly_in_view_and_no_message_moves_or_hides_a_card(open_table, size, length):
    number, moves = long_column(length)
    table = open_table(f"/deal/{number}/", size=size)
    table.play_elsewhere(moves)
    cards = table.page.locator("[data-card]")
    before, felt = cards.evaluate_all(BOXES), table.page.locator("#felt").bounding_box()
    assert max(box["bottom"] for box in before) <= felt["y"] + felt["height"] + 1
    expect(table.page.locator("#scroll")).to_be_hidden()
    table.press("Hint")
    expect(table.page.locator("#offers button").first).to_be_visible()
    table.page.evaluate("new Promise(requestAnimationFrame)")
    (message,) = table.page.locator("#messages").evaluate_all(BOXES)
    assert cards.evaluate_all(BOXES) == before
    assert not any(overlap(message, box) for box in before)


@pytest.mark.parametrize("locale", [pytest.param("en", marks=pytest.mark.slow), "de"])
def test_every_button_of_a_message_is_in_view_on_a_small_phone_on_its_side(open_table, locale):
    table = open_table(size={"width": 667, "height": 331}, locale=locale)

    def expect_buttons_in_view(count):
        expect(table.page.locator("#offers button")).to_have_count(count)
        for button in table.page.locator("#offers button").all():
            expect(button).to_be_in_viewport(ratio=1)

    table.play_elsewhere(WINNING_LINE[:12])
    table.page.locator("#restart").click()
    table.settle()
    table.play_elsewhere(LOSING_LINE)
    expect_buttons_in_view(3)
    table.page.locator("#restart").click()
    expect_buttons_in_view(1)
    table.page.goto(f"/games/{table.view()['id']}/review/")
    table.page.locator("#actions button").first.click()
    expect(table.page.locator(".mistake")).to_be_attached()
    for part in table.page.locator("#parts button").all():
        part.click()
        for control in table.page.locator("#panel :is(button, a):visible").all():
            expect(control).to_be_in_viewport(ratio=1)


def test_a_circles_standings_move_no_card(open_table):
    table = open_table(size=SHORT_PHONE)
    before = table.page.locator("[data-card]").evaluate_all(BOXES)
    table.page.evaluate("Object.assign(rivals, {hidden: false, innerHTML: '<li>A long status in two lines'.repeat(8)})")
    table.page.evaluate("new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
    (standings,) = table.page.locator("#rivals").evaluate_all(BOXES)
    assert table.page.locator("[data-card]").evaluate_all(BOXES) == before
    assert not any(overlap(standings, box) for box in before)


@every_size
def test_nothing_scrolls_sideways_and_buttons_suit_a_thumb(open_table, size):
    page = open_table("/deal/12345678901234567890/", size=size).page
    assert page.evaluate("[document.documentElement, felt].every(node => node.scrollWidth <= node.clientWidth)")
    for button in page.locator(".table button:visible").all():
        assert button.evaluate("button => button.scrollWidth <= button.clientWidth")
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert 0 <= box["x"] <= size["width"] - box["width"]


def test_a_tap_lands_on_its_card_after_the_keys_have_visited_one_whose_foot_is_cut_off(open_table):
    number, moves = long_column(22)
    table = open_table(f"/deal/{number}/", size={"width": 360, "height": 600})
    table.play_elsewhere(moves)
    *_, card = column = max(table.columns(), key=len)
    expect(table.page.locator("#scroll")).to_be_hidden()
    expect(table.card(card)).not_to_be_in_viewport(ratio=0.9)
    table.page.keyboard.press(str(table.columns().index(column) + 1))
    table.card(card).scroll_into_view_if_needed()  # as a screen reader does
    table.choose("Tap a card, then where it goes")
    table.tap(card)
    assert table.marked("picked") == {card}
