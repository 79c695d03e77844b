import pytest

from tests.engines.drivers import chromium, firefox, webkit
from tests.engines.table import Table, card
from tests.lines import WINNING_LINE, WINNING_MOVES
from tests.services import eventually

pytestmark = pytest.mark.slow

OVERLAPPING = """[...document.querySelectorAll("#board > [role=group]")].slice(0, 7).flatMap(
  column => [...column.querySelectorAll("[data-card]")].slice(1).map(card => card.dataset.card))"""


@pytest.fixture
def table(engine, server, tmp_path):
    with engine(tmp_path) as browser:
        yield Table(browser, server.url)


def edge_contrast(picture, box):
    """How much darker than the card its top edge is, out of 255. Midway, where no rank or suit is printed."""
    x, top = round(box["x"] + box["width"] / 2), round(box["y"])
    return picture.getpixel((x, top + 4)) - min(picture.getpixel((x, y)) for y in range(top - 2, top + 2))


@pytest.mark.parametrize("engine", [chromium, firefox, webkit])
def test_overlapping_cards_have_edges(table):
    boxes = {name: table.box(card(name)) for name in table.browser.run(OVERLAPPING)}
    assert len(boxes) == 24

    def all_have_edges():
        picture = table.photograph("dealt").convert("L")
        return all(edge_contrast(picture, box) >= 30 for box in boxes.values())

    eventually(all_have_edges)  # WebKit's first paint, in software, comes well after the cards are in the page


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_game_is_won_by_taps_and_drags_across_a_reload(table):
    table.play(WINNING_LINE[:30])
    table.reload()
    table.photograph("midway")
    assert table.moves() == 30
    table.play(WINNING_LINE[30:])
    eventually(lambda: table.browser.run("document.getElementById('won').open"))
    table.photograph("won")
    assert table.log() == WINNING_LINE
    assert table.view()["status"] == "won"
    assert table.view()["moves"] == WINNING_MOVES
