"""Unit tests of layout.js, and what it puts on screen."""

import itertools

import pytest
from playwright.sync_api import expect

from games.engine.cards import NAMES
from tests.browser.table import DESKTOP, LAPTOP, PHONE, PHONE_ON_ITS_SIDE, SHORT_PHONE, SMALL_PHONE, TABLET
from tests.lines import LOSING_LINE, WINNING_LINE, long_column

AT_EVERY_SIZE = """async layouts => {
  const { arrange } = await import("/static/js/table/draw/layout.js");
  const { spotAt } = await import("/static/js/table/input/aim.js");
  return layouts.map(layout => [0.7, 0.85, 1, 1.15, 1.3, 1.45, 1.6].map(zoom => {
    const geometry = arrange(layout, {width: felt.offsetWidth, height: felt.offsetHeight, zoom});
    const [{ x, up, indexScale }] = geometry.columns;
    return {
      rank: Math.round(indexScale * geometry.cardWidth),
      step: up[1] - up[0],
      picked: up.map(y => y + 13 < geometry.height && spotAt(geometry, layout, {x: x + 9, y: y + 13}).card),
      all_columns_show: x >= 0 && geometry.columns[6].x + geometry.cardWidth <= felt.offsetWidth,
    };
  }));
}"""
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


def layout(up, down=6):
    columns = [{"down": down, "up": list(NAMES[:up])}, *[{"down": 0, "up": []}] * 6]
    return {"columns": columns, "foundations": dict.fromkeys("CDHS", 0)}


@pytest.fixture
def call(visit):
    page = visit("/rules/")
    run = """async ([name, given]) => {
      const modules = ["draw/layout", "input/aim"].map(path => import(`/static/js/table/${path}.js`));
      return Object.assign({}, ...(await Promise.all(modules)))[name](...given);
    }"""
    return lambda name, *given: page.evaluate(run, [name, given])


def test_face_down_cards_tighten_before_face_up_ones(call):
    places = [call("arrange", layout(up), DESKTOP)["columns"][0] for up in range(2, 25)]
    steps = [(place["down"][1] - place["down"][0], place["up"][1] - place["up"][0]) for place in places]
    first_squeezed = next(down for down, up in steps if up < steps[0][1] - 0.01)
    assert first_squeezed == pytest.approx(steps[-1][0])
    assert first_squeezed < steps[0][0]


def test_foundations_never_overlap_and_never_stand_in_one_column(call):
    for size, zoom in itertools.product(SIZES, (0.7, 1, 1.6)):
        geometry = call("arrange", layout(1), {**size, "zoom": zoom})
        places = list(geometry["foundations"].values())
        first_cards = [{"x": column["x"], "y": geometry["top"]} for column in geometry["columns"]]
        for one, other in itertools.combinations(places + first_cards, 2):
            across, down = abs(one["x"] - other["x"]), abs(one["y"] - other["y"])
            assert across > geometry["cardWidth"] or down > geometry["cardHeight"]
        assert len({place["x"] for place in places}) > 1


def test_a_column_stays_put_while_its_cards_leave_and_spreads_out_afterwards(call):
    full = columns = call("arrange", layout(22), LAPTOP)["columns"]
    for left in range(21, 10, -1):
        columns = call("arrange", layout(left), LAPTOP, columns)["columns"]
    assert columns[0]["up"] == full[0]["up"][:11]
    assert call("arrange", layout(11), LAPTOP, columns)["columns"][0]["strip"] > 1.5 * full[0]["strip"]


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


@pytest.mark.parametrize("locale", ["en", "de"])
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
    expect_buttons_in_view(2)
    table.page.goto(f"/games/{table.view()['id']}/replay/#review")
    with table.page.expect_response("**/review/"):
        table.page.locator("#offers button").first.click()
    expect(table.page.locator(".mistake")).to_be_attached()
    expect_buttons_in_view(2)


def test_a_circles_standings_move_no_card(open_table):
    table = open_table(size=SHORT_PHONE)
    before = table.page.locator("[data-card]").evaluate_all(BOXES)
    table.page.evaluate("Object.assign(rivals, {hidden: false, innerHTML: '<li>A long status in two lines'.repeat(8)})")
    table.page.evaluate("new Promise(resolve => requestAnimationFrame(() => requestAnimationFrame(resolve)))")
    (standings,) = table.page.locator("#rivals").evaluate_all(BOXES)
    assert table.page.locator("[data-card]").evaluate_all(BOXES) == before
    assert not any(overlap(standings, box) for box in before)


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
            assert each["step"] >= max(14, 0.38 * each["rank"]) - 0.2  # a rank ends at 38% of a card's width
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
    number, moves = long_column(22)
    table = open_table(f"/deal/{number}/", size={"width": 360, "height": 600})
    table.play_elsewhere(moves)
    *_, card = column = max(table.columns(), key=len)
    expect(table.page.locator("#scroll")).to_be_hidden()
    expect(table.card(card)).not_to_be_in_viewport(ratio=0.9)
    table.page.keyboard.press(str(table.columns().index(column) + 1))
    table.card(card).scroll_into_view_if_needed()  # as a screen reader does
    table.choose("Tap the card, then its place")
    table.tap(card)
    assert table.marked("picked") == {card}
