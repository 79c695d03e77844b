"""What the device stores outlasts a reload, although its storage or its clock misbehaves."""

import time

import pytest
from playwright.sync_api import expect

from tests.lines import WINNING_LINE

# Closing a connection by script fires no event, which is also how Safari loses one.
TRACK_CONNECTIONS = """{
  const {transaction} = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (name, mode) {
    if (mode === "readwrite") window.database = this;
    return transaction.call(this, name, mode);
  };
}"""
FAIL_ONE_WRITE = """() => {
  const {put} = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = () => {
    IDBObjectStore.prototype.put = put;
    database.close();
    throw new DOMException("Lost", "UnknownError");
  };
}"""
# The status bar is drawn by a listener of the store, so this makes that listener throw once.
BREAK_A_LISTENER = """() => {
  addEventListener("error", event => event.preventDefault(), {once: true});
  const {classList} = document.body;
  classList.toggle = () => { delete classList.toggle; window.thrown = true; throw new Error("A listener failed"); };
}"""


def without_api(page):
    """The page itself still loads, as it would from the service worker."""
    page.route("**/api/**", lambda route: route.abort())


@pytest.fixture
def table(open_table):
    def prepare(page):
        page.add_init_script(TRACK_CONNECTIONS)
        page.route_web_socket("**/ws/**", lambda socket: socket.close())
        page.route("**/api/reserves/", lambda route: route.abort())

    return open_table(prepare=prepare)


def go_offline(table):
    without_api(table.page)
    table.online = False


def go_to(table, path):
    table.page.goto(path)
    table.settle()


def test_moves_are_stored_after_a_closed_connection_a_failed_write_and_a_failed_listener(table):
    go_offline(table)
    for move, fault in zip(WINNING_LINE, ["database.close()", FAIL_ONE_WRITE, BREAK_A_LISTENER], strict=False):
        table.page.evaluate(fault)
        table.play([move])
    assert table.page.evaluate("thrown")
    table.expect_sign("Offline")
    table.page.reload()
    table.expect_moves(3)


@pytest.mark.parametrize(
    "fault",
    ["IDBFactory.prototype.open = () => ({})", "window.BroadcastChannel = function () { throw new Error() }"],
    ids=["open never answers", "no channel between tabs"],
)
def test_the_game_is_played_from_memory(visit, fault):
    page = visit("/deal/3/", prepare=lambda page: page.add_init_script(fault))
    page.locator(f'[data-card="{WINNING_LINE[0][:2]}"]').wait_for()
    page.keyboard.press("m")
    page.locator("#move-list button").first.click()
    expect(page.locator("#moves")).to_have_text("1")
    expect(page.locator("#saved")).to_have_attribute("data-state", "saved")
    assert page.request.get("/api/games/").json()["results"][0]["moves"] == 1


def test_the_last_game_played_opens_although_the_clock_was_put_back(table):
    table.page.clock.set_system_time(time.time() + 3600)
    go_to(table, "/")
    table.play(WINNING_LINE[:2])
    table.page.clock.set_system_time(time.time())
    go_to(table, "/deal/1/")
    table.play(["7S-6S"])
    go_offline(table)
    go_to(table, "/")
    expect(table.page.locator("#level")).to_have_text("Deal 1")


@pytest.mark.slow
def test_with_no_deals_left_the_table_opens_with_its_wins_and_an_unfinished_game(table):
    table.play_elsewhere(WINNING_LINE[:-1])
    go_to(table, "/deal/1/")
    table.play(["7S-6S"])
    go_to(table, "/deal/3/")
    go_offline(table)
    table.play(WINNING_LINE[-1:])
    table.expect_win()
    for path, number in [("/deal/3/", 3), ("/", 1)]:
        table.page.goto(path)
        expect(table.page.locator("#level")).to_have_text(f"Deal {number}")
        expect(table.page.locator("#wins")).to_have_text("1")
