"""Unit tests of layout.js, and what it puts on screen."""

import itertools

import pytest
from playwright.sync_api import expect

from games.engine.cards import NAMES
from tests.browser.table import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, SMALL_PHONE, TABLET
from tests.lines import WINNING_LINE

AT_EVERY_SIZE = """async layouts => {
  const { arrange, spotAt } = await import("/static/js/table/draw/layout.js");
  return layouts.map(layout => [0.7, 0.85, 1, 1.15, 1.3, 1.45, 1.6].map(zoom => {
    const geometry = arrange(layout, {width: felt.offsetWidth, height: felt.offsetHeight, zoom});
    const [{ x, up, index }] = geometry.columns;
    return {
      rank: Math.round(index * geometry.cardWidth),
      step: up[1] - up[0],
      picked: up.map(y => y + 27 < geometry.height && spotAt(geometry, layout, {x: x + 9, y: y + 27}).card),
      all_columns_show: x >= 0 && geometry.columns[6].x + geometry.cardWidth <= felt.offsetWidth,
    };
  }));
}"""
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


def layout(up, down=6):
    columns = [{"down": down, "up": list(NAMES[:up])}, *[{"down": 0, "up": []}] * 6]
    return {"columns": columns, "foundations": dict.fromkeys("CDHS", 0)}


@pytest.fixture
def call(visit):
    page = visit("/rules/")
    run = "([name, given]) => import('/static/js/table/draw/layout.js').then(module => module[name](...given))"
    return lambda name, *given: page.evaluate(run, [name, given])


def test_face_down_cards_tighten_before_face_up_ones(call):
    places = [call("arrange", layout(up), DESKTOP)["columns"][0] for up in range(2, 25)]
    steps = [(place["down"][1] - place["down"][0], place["up"][1] - place["up"][0]) for place in places]
    first_squeezed = next(down for down, up in steps if up < steps[0][1] - 0.01)
    assert first_squeezed == pytest.approx(steps[-1][0])
    assert first_squeezed < steps[0][0]


def test_foundations_stand_at_the_left_when_wide_and_above_when_narrow(call):
    wide, narrow = call("arrange", layout(1), DESKTOP), call("arrange", layout(1), PHONE)
    assert all(at["x"] + wide["cardWidth"] < wide["columns"][0]["x"] for at in wide["foundations"].values())
    assert all(at["y"] + narrow["cardHeight"] < narrow["top"] for at in narrow["foundations"].values())


def test_a_drop_need_only_touch_a_column_at_any_height(call):
    geometry = call("arrange", layout(1), DESKTOP)
    assert call("pilesNear", geometry, {"x": geometry["columns"][2]["x"] + 50, "y": 800})[0] == 2


@every_size
def test_at_any_card_size_each_card_of_a_long_column_can_be_read_and_picked(open_table, size):
    page = open_table(size=size).page
    found = page.evaluate(AT_EVERY_SIZE, [layout(up, down=3) for up in (2, 11, 17, 26)])
    for at_each_zoom in found:
        for smaller, larger in itertools.pairwise(at_each_zoom):
            assert larger["rank"] >= smaller["rank"]
        assert at_each_zoom[-1]["rank"] > 1.2 * at_each_zoom[2]["rank"]
        for each in at_each_zoom:
            assert each["step"] >= max(28, 0.38 * each["rank"]) - 0.2  # a rank ends at 38% of a card's width
            assert each["picked"] == list(NAMES[: len(each["picked"])])
            assert each["all_columns_show"]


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
    table = open_table(size={"width": 360, "height": 600})
    table.play_elsewhere(WINNING_LINE[:8])
    *_, card = column = max(table.columns(), key=len)
    expect(table.page.locator("#scroll")).to_be_hidden()
    expect(table.card(card)).not_to_be_in_viewport(ratio=0.9)
    table.page.keyboard.press(str(table.columns().index(column) + 1))
    table.card(card).scroll_into_view_if_needed()  # as a screen reader does
    table.choose("Tap the card, then its place")
    table.tap(card)
    assert table.marked("picked") == {card}
