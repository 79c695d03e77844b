"""The oldest browsers that we support, and those older still."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.table import SMALL_PHONE
from tests.lines import WINNING_LINE

CHECKS = Path(__file__).parents[2] / ".ci/package.json"


@pytest.mark.parametrize(
    "ageing", ["delete window.HTMLDialogElement", "delete window.structuredClone", "CSS.supports = () => false"]
)
def test_a_browser_below_the_floor_is_told_to_update(visit, ageing):
    def prepare(page):
        page.add_init_script(ageing)
        page.route("**/js/table/main*", lambda route: route.fulfill(content_type="text/javascript"))  # a dead table

    note = visit("/deal/3/", size=SMALL_PHONE, prepare=prepare).locator("#too-old")
    expect(note).to_contain_text("Please update it", use_inner_text=True)
    assert note.bounding_box() == {"x": 0, "y": 0, **SMALL_PHONE}
    note.click(trial=True)  # fails if anything lies over it


def test_the_message_names_the_floor_that_the_linter_keeps(server):
    floor = dict(line.split(" >= ") for line in json.loads(CHECKS.read_text())["browserslist"])
    assert "Safari and iOS {safari}, Firefox {firefox}, Chrome {chrome}".format(**floor) in server.http.get("/").text


def test_safari_15_plays_without_abort_signal_timeout(open_table):
    table = open_table(prepare=lambda page: page.add_init_script("delete AbortSignal.timeout"))
    table.play(WINNING_LINE[:2])
    expect(table.page.locator("#too-old")).to_be_hidden()
    assert table.log() == WINNING_LINE[:2]
