import json
import re

from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table import PHONE, Table
from tests.lines import LOSING_LINE, WINNING_LINE


def open_review(table):
    """Returns the server's review of an unfinished game, once the page shows it."""
    table.press("Menu")
    table.page.get_by_role("link", name="Review this game").click()
    with table.page.expect_response("**/api/**/review/") as reply:
        table.press("Review anyway")
    expect(table.page.locator("#graph")).to_be_visible()
    return reply.value.json()


def expect_report(table, text):
    expect(table.page.locator("#report")).to_contain_text(text)
    table.settle()


def test_a_mistake_is_tried_again_before_its_answer_is_shown(open_table):
    table = open_table(size=PHONE)
    table.play_elsewhere(LOSING_LINE)
    mistake = open_review(table)["mistakes"][0]
    before = table.view()
    assert_accessible(table.page)
    table.press(f"Mistake at move {mistake['number']}")
    assert (table.marked("mistake"), table.marked("planned")) == ({mistake["move"][:2]}, set())
    table.press("Try a move")
    table.settle()
    face_up = set().union(*table.columns())
    table.drag(mistake["move"])
    expect_report(table, "That is the move that you played.")
    table.press("Start again")
    for count, move in enumerate(mistake["better"], 1):
        table.settle()
        with table.page.expect_response("**/attempts/") as reply:
            table.drag(move)
        assert set().union(*table.columns()) <= face_up
        if reply.value.json()["result"] == "found" or count == len(mistake["better"]):
            break
        expect_report(table, "Good so far.")
    expect_report(table, "You found it!")
    table.press("Show me")
    assert table.marked("planned") == {move[:2] for move in mistake["better"]}
    expect(table.card(mistake["move"][:2]).locator(".cross")).to_be_visible()
    assert table.view() == before


def test_playing_on_from_a_lost_position_says_so_and_offers_the_last_winnable_one(open_table):
    table = open_table()
    table.play_elsewhere(LOSING_LINE)
    table.press("Restart")
    table.settle()
    winnable = open_review(table)["last_winnable"]
    table.page.locator("#step").press("ArrowRight")
    expect(table.page.locator("#chance")).to_contain_text(f"After move {winnable + 1}:")
    table.press("Continue from here")
    expect_report(table, "can no longer be won")
    table.press("Back to a winnable position")
    table.page.wait_for_url(lambda url: "review" not in url)
    assert Table(table.page).view()["depth"] == winnable


def test_a_win_is_reviewed_without_asking_and_its_graph_can_be_tapped(open_table):
    table = open_table()
    table.play_elsewhere(WINNING_LINE)
    table.expect_win()
    table.page.locator("#won").get_by_role("link", name="Review").click()
    expect_report(table, "You won this game.")
    table.page.locator("#graph").click()
    expect(table.page.locator("#step")).to_have_value(re.compile("4[89]"))
    assert not table.view()["assisted"]


def test_an_open_dailys_review_warns_of_its_rank_and_shows_no_unseen_card(open_table, server):
    table = open_table(f"/daily/{server.http.get('/api/daily/').json()['date']}/play/")
    seen = set().union(*table.columns())
    for _ in range(6):
        table.play(table.view()["legal"][-1:])
        seen = seen.union(*table.columns())
    table.page.goto(f"/games/{table.view()['id']}/review/")
    expect_report(table, "ranks below")
    assert not table.view()["assisted"]
    table.press("Review anyway")
    expect(table.page.locator("#graph")).to_be_visible()
    assert table.view()["assisted"]
    known = json.loads(table.page.locator("#replay").text_content())["cards"]
    assert set().union(*known) - {None} <= seen
    for part in table.page.locator("#parts button").all()[1:]:
        part.click()
        table.press("Show me")
        assert set().union(*table.columns()) <= seen


def test_continuing_after_a_better_move_is_found_keeps_that_move(open_table):
    table = open_table()
    table.play_elsewhere(LOSING_LINE)
    mistake = open_review(table)["mistakes"][0]
    table.press(f"Mistake at move {mistake['number']}")
    table.press("Try a move")
    tried = []
    for move in mistake["better"]:
        table.settle()
        with table.page.expect_response("**/attempts/") as reply:
            table.drag(move)
        tried.append(move)
        if reply.value.json()["result"] == "found":
            break
    expect_report(table, "You found it!")
    table.press("Continue from here")
    expect(table.page.locator("#undo")).to_be_visible()
    table.settle()
    assert table.log()[-len(tried) :] == tried
    assert table.view()["depth"] == mistake["number"] - 1 + len(tried)


def test_a_mistake_after_the_losing_move_says_that_the_game_was_already_lost(open_table):
    table = open_table()
    table.play_elsewhere(LOSING_LINE)
    review = open_review(table)
    said = {}
    for mistake in review["mistakes"]:
        table.press(f"Mistake at move {mistake['number']}")
        expect_report(table, f"Move {mistake['number']} lowered")
        said[mistake["number"]] = "already lost" in table.page.locator("#report").inner_text()
    assert said == {number: number > review["first_lost"] for number in said}
    assert set(said.values()) == {True, False}


def test_closing_a_won_games_review_returns_to_the_win_screen(open_table):
    table = open_table()
    table.play_elsewhere(WINNING_LINE)
    table.page.get_by_role("link", name="Review", exact=True).click()
    table.page.get_by_role("link", name="Close the review").click()
    table.expect_win()
    table.page.keyboard.press("Escape")
    table.press("See result")
    table.expect_win()
