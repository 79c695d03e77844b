"""The record and transfer pages, on a bad network and under an unsteady hand."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table import PHONE_ON_ITS_SIDE
from tests.lines import WINNING_LINE

NARROW = {"width": 320, "height": 568}
A_DOUBLE_TAP_MS = 650


def press(page, name):
    page.wait_for_timeout(A_DOUBLE_TAP_MS)
    page.get_by_role("button", name=name).click()


def lose_next_answer(page, path):
    def lose(route):
        # Past the browser, so that it sees none of the answer's cookies.
        cookies = page.context.cookies()
        route.fetch()
        page.context.add_cookies(cookies)
        route.abort()

    page.route(f"**/api/{path}", lose, times=1)


def works(server, code):
    return server.script().post("/api/claims/", {"code": code}).status_code == 200


@pytest.fixture
def link(server):
    owner = server.script()
    owner.play(owner.start(deal="1"), ["4D-3D"])
    return "/transfer/#" + owner.post("/api/transfers/").json()["code"]


@pytest.fixture
def record(open_table):
    table = open_table(size=PHONE_ON_ITS_SIDE)
    table.play_elsewhere(WINNING_LINE[:1])
    table.page.goto("/stats/")
    return table.page


def test_a_slow_join_pressed_again_makes_one_player(visit, link):
    page, held = visit(link), []
    page.route("**/api/session/", lambda route: held.append(route))
    for _ in range(2):
        press(page, "Transfer my games")
    page.locator("#code").press("Enter")
    page.wait_for_timeout(200)
    assert len(held) == 1
    held[0].continue_()
    expect(page.locator("#totals dd").first).to_have_text("1")
    page.reload()
    expect(page.get_by_text("now on both devices")).to_be_visible()


def test_a_join_whose_answer_was_lost_says_that_the_games_are_here(visit, link):
    page = visit(link, size=NARROW)
    lose_next_answer(page, "claims/")
    press(page, "Transfer my games")
    expect(page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    press(page, "Transfer my games")
    expect(page.get_by_text("from this device")).to_be_in_viewport()


def test_ones_own_link_says_so(record):
    press(record, "Play on another device")
    expect(record.locator("#qr svg")).to_be_visible()
    record.goto(record.locator("#transfer-link").input_value())
    press(record, "Transfer my games")
    expect(record.get_by_text("This code is from this device")).to_be_visible()
    assert_accessible(record, ["green"])


@pytest.mark.parametrize("button", ["Transfer my games", "Play on another device"])
def test_moves_on_the_device_are_sent_first(open_table, network, link, button):
    table = open_table(site=network)
    page = table.page
    table.cut_off(network)
    table.play(WINNING_LINE[:1])
    page.goto("about:blank")
    network.mend()
    page.route("**/api/outbox/", lambda route: route.abort())
    page.goto(link if button == "Transfer my games" else "/stats/")
    press(page, button)
    expect(page.get_by_role("alert")).to_contain_text("No connection")
    page.unroute("**/api/outbox/")
    with page.expect_response(lambda response: response.url.endswith(("/claims/", "/transfers/"))):
        press(page, button)
    expect(page.get_by_text("now on both devices").or_(page.locator("#qr svg"))).to_be_visible()
    games = page.request.get("/api/games/").json()["results"]
    assert [game["moves"] for game in games if game["deal"] == "3"] == [1]


def test_an_old_recovery_code_works_until_the_new_one_is_written_down(record, server):
    field = record.locator("#recovery-code")
    press(record, "Get a recovery code")
    press(record, "Copy")
    old = field.input_value()
    record.keyboard.press("Escape")
    press(record, "Get a recovery code")
    expect(record.get_by_role("button", name="Keep my code")).to_be_focused()
    lose_next_answer(record, "recovery-codes/")
    press(record, "Get a new code")
    expect(record.get_by_role("alert")).to_be_in_viewport(ratio=1)
    press(record, "Get a new code")
    expect(field).not_to_have_value(old)
    expect(record.locator("#copied-recovery-code")).to_be_empty()
    assert works(server, old)
    press(record, "I have saved the new code")
    expect(record.get_by_text("Your old code no longer works")).to_be_visible()
    assert not works(server, old)
    assert works(server, field.input_value())
    record.reload()
    press(record, "Get a recovery code")
    expect(record.get_by_role("button", name="Keep my code")).to_be_visible()


def test_deleting_needs_a_fresh_tick_and_survives_a_lost_answer(record):
    press(record, "Delete my data")
    record.wait_for_timeout(A_DOUBLE_TAP_MS)
    record.get_by_label("I understand").check()
    record.keyboard.press("Escape")
    press(record, "Delete my data")
    press(record, "Delete everything")
    expect(record.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert record.request.get("/api/stats/me/").json()["played"] == 1
    record.wait_for_timeout(A_DOUBLE_TAP_MS)
    record.get_by_label("I understand").check()
    lose_next_answer(record, "players/me/")
    press(record, "Delete everything")
    expect(record.get_by_role("alert")).to_contain_text("No connection")
    press(record, "Delete everything")
    expect(record.get_by_text("Your games have been deleted")).to_be_visible()


def test_a_transfer_link_survives_a_reload_and_brings_the_language_at_once(visit, server):
    owner = server.script()
    server.http.patch("/api/players/me/settings/", json={"language": "de"}, headers=owner.headers).raise_for_status()
    code = owner.post("/api/transfers/").json()["code"]
    page = visit(f"/transfer/#{code}")
    page.reload()
    expect(page.locator("#code")).to_have_value(code)
    press(page, "Transfer my games")
    page.wait_for_url("**/stats/?joined")
    expect(page.locator("html")).to_have_attribute("lang", "de")


def test_a_refused_download_says_why(record):
    refusal = {"error": {"code": "throttled", "message": "Too many downloads."}}
    record.route("**/export/", lambda route: route.fulfill(status=429, json=refusal))
    record.get_by_text("Download my data").click()
    expect(record.get_by_role("alert")).to_have_text("Too many downloads.")
