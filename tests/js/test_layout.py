"""Where layout.js puts the cards, and what hit-test.js finds at a point."""

import itertools

import pytest

from games.engine.cards import NAMES
from tests.browser.table import DESKTOP, LAPTOP

# The size of #felt on phones held both ways, a tablet and a desktop.
FELTS = [
    {"width": width, "height": height}
    for width, height in [(320, 470), (758, 340), (360, 540), (390, 744), (758, 390), (820, 1072), (1440, 792)]
]


def layout(up, down=6):
    columns = [{"down": down, "up": list(NAMES[:up])}, *[{"down": 0, "up": []}] * 6]
    return {"columns": columns, "foundations": dict.fromkeys("CDHS", 0)}


def test_face_down_cards_tighten_before_face_up_ones(node):
    geometries = node("layout.js", "arrangeEach", [(layout(up), DESKTOP) for up in range(2, 25)])
    places = [geometry["columns"][0] for geometry in geometries]
    steps = [(place["down"][1] - place["down"][0], place["up"][1] - place["up"][0]) for place in places]
    first_squeezed = next(down for down, up in steps if up < steps[0][1] - 0.01)
    assert first_squeezed == pytest.approx(steps[-1][0])
    assert first_squeezed < steps[0][0]


def test_foundations_never_overlap_and_never_stand_in_one_column(node):
    cases = [(layout(1), {**size, "zoom": zoom}) for size in FELTS for zoom in (0.7, 1, 1.6)]
    for geometry in node("layout.js", "arrangeEach", cases):
        places = list(geometry["foundations"].values())
        first_cards = [{"x": column["x"], "y": geometry["top"]} for column in geometry["columns"]]
        for one, other in itertools.combinations(places + first_cards, 2):
            across, down = abs(one["x"] - other["x"]), abs(one["y"] - other["y"])
            assert across > geometry["cardWidth"] or down > geometry["cardHeight"]
        assert len({place["x"] for place in places}) > 1


def test_a_column_stays_put_while_its_cards_leave_and_spreads_out_afterwards(node):
    layouts = [layout(up) for up in [*range(22, 10, -1), 11]]
    full, *_, emptied, one_move_later = node("layout.js", "arrangeInTurn", layouts, LAPTOP)
    assert emptied[0]["up"] == full[0]["up"][:11]
    assert one_move_later[0]["strip"] > 1.5 * full[0]["strip"]


def test_face_down_cards_spread_out_again_when_there_is_room(node):
    felt = {"width": 390, "height": 566}
    squeezed, _, later = node("layout.js", "arrangeInTurn", [layout(up, down=1) for up in (12, 2, 2)], felt)
    assert later[0]["up"][0] - later[0]["down"][0] > 3 * (squeezed[0]["up"][0] - squeezed[0]["down"][0])


def test_a_drop_need_only_touch_a_column_at_any_height(node):
    geometry = node("layout.js", "arrange", layout(1), DESKTOP)
    assert node("layout.js", "pilesNear", geometry, {"x": geometry["columns"][2]["x"] + 50, "y": 800})[0] == 2


@pytest.mark.parametrize("felt", FELTS, ids=lambda size: "{width}x{height}".format(**size))
def test_at_any_card_size_each_card_of_a_long_column_can_be_read_and_picked(node, felt):
    found = node("layout.js", "atEveryZoom", [layout(up, down=3) for up in (2, 11, 17, 26)], felt)
    for at_each_zoom in found:
        for smaller, larger in itertools.pairwise(at_each_zoom):
            assert larger["rank"] >= smaller["rank"]
        assert at_each_zoom[-1]["rank"] > 1.2 * at_each_zoom[2]["rank"]
        for each in at_each_zoom:
            assert each["step"] >= max(14, 0.38 * each["rank"]) - 0.2  # a rank ends at 38% of a card's width
            assert each["picked"] == list(NAMES[: len(each["picked"])])
            assert each["all_columns_show"]
