from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table import PHONE, Table
from tests.lines import WINNING_LINE

HOSTILE = "<img src=x onerror=a()>"


def press(page, label):
    page.get_by_role("button", name=label, exact=True).first.click()


def test_three_people_found_join_race_compare_and_leave(visit, open_table):
    ada = open_table(size=PHONE)
    ada.press("Menu")
    ada.press("Challenge a friend")
    ada.page.get_by_label("Your nickname").fill("Ada")
    ada.press("Get a link")
    expect(ada.page.locator("#invitation")).to_be_visible()
    link, circle = (
        ada.page.locator("#invitation-link").input_value(),
        ada.page.locator("#to-circle").get_attribute("href"),
    )
    ada.page.keyboard.press("Escape")

    friends = []
    for nickname in ("Bo", HOSTILE):
        page = visit(link, size=PHONE)
        expect(page.locator("#invited-by")).to_contain_text("Ada and friends")
        page.get_by_label("Your nickname").fill(nickname)
        press(page, "Join")
        friends.append(Table(page))
        assert friends[-1].columns() == ada.columns()
    bo, cy = friends

    bo.play_elsewhere(WINNING_LINE[:13])
    expect(ada.page.locator("#rivals li").first).to_contain_text(f"Bo {face_down(bo)} cards face down")
    expect(ada.page.locator("#rivals li").last).to_have_text(f"{HOSTILE} has not started")
    ada.play_elsewhere(WINNING_LINE)
    expect(bo.page.locator("#rivals li").first).to_have_text("Ada won in 97 moves")
    expect(ada.page.locator("#won-circles")).to_contain_text("Your rank: 1 of 2.")

    cy.page.goto(link)  # a member goes straight through
    cy.settle()
    for table in (ada, bo, cy):
        table.page.goto(circle)
    expect(bo.page.locator("#deals li b").first).to_have_text("1. Ada")
    assert_accessible(bo.page)
    press(bo.page, "Watch")
    press(bo.page, "Give up and watch")
    expect(bo.page.locator("#caption")).to_have_text("Ada’s game")
    expect(ada.page.locator("#deals")).to_contain_text("gave up")

    press(ada.page, "Leave this circle")
    press(ada.page, "Leave")
    ada.page.wait_for_url("**/circles/")
    bo.page.goto(circle)
    racing = cy.page.context.new_page()
    racing.goto("/")
    expect(racing.locator("#rivals")).to_contain_text("Bo")
    press(bo.page, "Remove")
    bo.page.locator("#confirm").click()
    expect(cy.page.locator("main")).to_contain_text("You are not a member of this circle")
    expect(racing.locator("#rivals")).to_be_hidden()
    expect(racing.locator("#notice")).to_contain_text("You are no longer in")
    expect(bo.page.locator("#members li")).to_have_count(1)
    cy.page.goto(link)  # replaced by the removal
    expect(cy.page.get_by_role("alert")).to_contain_text("no longer valid")
    bo.page.goto(link)
    bo.page.wait_for_selector("[data-card]")


def face_down(table):
    return sum(column["down"] for column in table.view()["columns"])


def test_the_win_screen_says_that_a_friend_won_with_help(visit, open_table):
    ada = open_table()
    view = ada.view()
    link = ada.post("/api/circles/", {"game": view["id"], "nickname": "Ada"})["link"]
    ada.post(f"/api/games/{view['id']}/hint/")
    ada.play_elsewhere(WINNING_LINE)
    page = visit(link)
    page.get_by_label("Your nickname").fill("Bo")
    press(page, "Join")
    Table(page).play_elsewhere(WINNING_LINE)
    expect(page.locator("#won-circles")).to_contain_text("won in 97 moves · with help")
