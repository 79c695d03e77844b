from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table import SHORT_PHONE
from tests.services import eventually


def test_the_five_strategy_lessons_can_be_taken_offline_by_tap_drag_and_keyboard(open_table, network):
    table = open_table("/", site=network, size=SHORT_PHONE, service_workers="allow")
    page = table.page
    eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
    table.cut_off(network)

    def arrive(slug):
        page.wait_for_url(f"**/lesson/{slug}/")
        table.expect_notice("Turn over")
        table.settle()

    def tap(*cards):
        for card in cards:
            table.tap(card)
            table.settle()

    def try_again(reason):
        table.expect_notice(reason)
        table.press("Try again")
        table.expect_notice("Turn over")
        table.settle()

    page.goto("/lesson/")
    for step in range(1, 8):
        expect(page.locator("#caption")).to_contain_text(f"{step} of 7")
        table.settle()
        tap(*table.marked("hinted"))
    table.press("Next lesson")

    arrive("chain")
    assert_accessible(page)
    tap("TH", "QD")
    table.expect_notice("can no longer be won")
    try_again("The 9 of hearts needed the 10")
    tap("QD", "TD", "9H")
    table.press("Next lesson")

    arrive("parking")
    table.play(["7C-8C"])
    try_again("That covered the 8 of clubs")
    table.play(["9C-8C", "JC-QC"])
    table.press("Next lesson")

    arrive("king-on-queen")
    tap("QS")
    try_again("the Queen was the only place")
    page.keyboard.press("5")
    page.keyboard.press("Enter")
    table.settle()
    page.keyboard.press("7")
    page.keyboard.press("Enter")
    table.expect_notice("Well done!")

    page.get_by_role("link", name="All lessons").click()
    expect(page.get_by_role("img", name="Lesson finished")).to_have_count(4)
    assert_accessible(page)
    page.get_by_role("link", name="Keeping a low card back").click()

    arrive("keep-low-card")
    tap("QS", "2H")
    try_again("The 2 of hearts was the only place")
    tap("QS", "3H")
    page.evaluate("localStorage.settings = JSON.stringify({welcomed: true, twoTaps: true})")
    table.press("Next lesson")

    arrive("space")
    tap("QS", "JS")
    try_again("no King can move into it")
    for place in ("the Jack of spades", "the King of spades", "the empty column"):
        table.press("Show me")
        table.expect_notice(f"then {place}.")
        tap(*table.marked("hinted"))
        page.mouse.click(*table.point_on(page.locator(".hinted-place")))
        table.settle()
    table.expect_notice("Empty a column only when a King is ready")
    table.press("Back to the game")
    expect(page.locator("#moves")).to_have_text("0")
