from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table import PHONE
from tests.lines import WINNING_LINE, winning_line


def from_menu(table, choice):
    table.press("Menu")
    table.page.locator("#menu").get_by_text(choice).click()


def test_a_newcomer_takes_the_lesson_which_counts_for_nothing_and_then_plays_easy(open_table):
    table = open_table("/", size=PHONE, settings={})
    table.press("Learn to play")
    table.page.wait_for_url("**/lesson/")
    table.settle()
    assert_accessible(table.page)
    table.tap("7H")
    table.expect_notice("for now, play the card marked in gold")
    for step in range(1, 8):
        expect(table.page.locator("#caption")).to_contain_text(f"{step} of 7")
        if step == 4:
            table.tap("TD")
            assert table.marked("needed") == {"JD"}
            table.page.reload()
            expect(table.page.locator("#caption")).to_contain_text("4 of 7")
            table.settle()
        table.tap(*table.marked("hinted"))
    table.press("Play an Easy game")
    expect(table.page.locator("#level")).to_have_text("Easy")
    expect(table.page.locator("#notice")).to_be_empty()
    assert table.page.request.get("/api/stats/me/").json()["played"] == 0
    table.page.go_back()
    assert "lesson" not in table.page.url


def test_the_lesson_leads_back_to_a_deal_that_the_newcomer_came_for(open_table):
    table = open_table("/deal/3/", size=PHONE, settings={})
    table.press("Learn to play")
    for step in range(1, 8):
        expect(table.page.locator("#caption")).to_contain_text(f"{step} of 7")
        table.tap(*table.marked("hinted"))
    table.press("Back to my game")
    expect(table.page.locator("#level")).to_have_text("Deal 3")


def test_the_lesson_names_both_taps_when_a_move_takes_two(open_table):
    table = open_table("/lesson/", settings={"twoTaps": True})
    table.expect_notice("Tap the 8 of hearts, then the 9 of hearts.")
    table.tap("8H")
    table.tap("9H")
    expect(table.page.locator("#caption")).to_contain_text("2 of 7")


def test_a_tap_that_fails_says_what_the_card_needs_and_shows_where(open_table):
    table = open_table("/deal/1/")
    view = table.view()
    face_up = {card for column in view["columns"] for card in column["up"]}
    card = next(f"6{suit}" for suit in "CDHS" if f"6{suit}" in face_up - {*view["taps"]})
    table.tap(card)
    table.expect_notice("needs the 5 of")
    assert table.marked("needed") == {f"5{card[1]}", f"7{card[1]}"} & face_up != set()
    table.play(view["legal"][:1])
    assert table.marked("needed") == set()


def test_a_setting_marks_the_cards_that_can_move(open_table):
    table = open_table()
    assert table.marked("movable") == set()
    table.choose("Highlight cards that can move")
    table.play(WINNING_LINE[:1])
    assert table.marked("movable") == set(table.view()["taps"])


def test_a_safe_card_goes_home_after_a_move_but_not_after_undo(open_table):
    settings = {"welcomed": True, "sendHome": True}
    table = open_table("/deal/23/?variant=russian", settings=settings, prepare=lambda page: page.clock.install())
    table.drag("9D-TD")
    table.expect_moves(2)
    table.press("Undo")
    table.settle()
    table.page.clock.run_for(1000)  # This fires any timer that would send the card home again.
    table.settle()
    assert table.log() == ["9D-TD", "AS-F", "undo"]
    assert not table.view()["assisted"]


def test_a_dead_end_in_which_cards_still_move_is_told_unasked_and_offline(open_table, network):
    table = open_table("/deal/1395254051/", site=network)
    table.cut_off(network)
    for card in ("JD", "7H", "5C", "8D", "6S"):
        expect(table.page.locator("#notice")).to_be_empty()
        table.tap(card)
        table.settle()
    table.expect_notice("no useful moves left")
    expect(table.page.locator("#offers button")).to_have_text(["Back to a winnable position", "Review", "New Game"])
    table.reconnect(network)
    assert table.view()["legal"]
    assert not table.view()["assisted"]


def test_a_hints_plan_is_numbered_on_the_table(open_table):
    table = open_table()
    for _ in range(20):
        with table.page.expect_response("**/hint/") as reply:
            table.press("Hint")
        table.expect_notice("Play it")
        if len(plan := reply.value.json()["plan"]) > 1:
            break
        table.press("Play it")
        table.settle()
    assert table.marked("planned") == {move[:2] for move in plan}
    expect(table.card(plan[0][:2])).to_have_attribute("data-turn", "1")


def test_can_i_still_win_answers_only_that(open_table):
    table = open_table()
    from_menu(table, "Can I still win?")
    table.expect_notice("Yes, you can still win.")
    assert table.marked("hinted") == set()


def test_a_deal_that_never_could_be_won_offers_a_new_game_and_no_way_back(open_table):
    table = open_table("/deal/5/?variant=russian")
    table.play(table.view()["legal"][:1])
    table.press("Hint")
    table.expect_notice("impossible to win from the start")
    expect(table.page.locator("#offers button")).to_have_text(["New Game"])


def test_the_daily_waits_quietly_until_it_is_begun(open_table, server):
    table = open_table()
    expect(table.page.locator("body")).to_have_class("daily-waits")
    table.page.goto(f"/daily/{server.http.get('/api/daily/').json()['date']}/play/")
    table.settle()
    table.play(table.view()["legal"][:1])
    table.page.goto("/deal/3/")
    table.settle()
    expect(table.page.locator("body")).not_to_have_class("daily-waits")


def test_a_first_win_is_called_so_and_the_shortest_can_be_watched(open_table):
    table = open_table()
    table.play_elsewhere(WINNING_LINE)
    table.expect_win()
    expect(table.page.locator("#won-yours")).to_have_text("Your first win at Alaska!")
    expect(table.page.locator("#won-shortest")).to_contain_text("The shortest solution we found has")
    shortest = table.page.request.get(f"/api/games/{table.view()['id']}/shortest/").json()["moves"]
    table.page.get_by_role("link", name="See the solution").click()
    expect(table.page.locator("#step")).to_have_attribute("max", str(shortest))


def test_three_wins_without_help_bring_a_streak_and_the_next_level(open_table):
    table = open_table("/?level=easy")
    for count in range(1, 4):
        table.play_elsewhere(winning_line(table.view()))
        table.expect_win()
        expect(table.page.locator("#won-yours")).to_contain_text(f"{count} wins in a row" if count > 1 else "first win")
        expect(table.page.locator("#move-up")).to_be_visible(visible=count == 3)
        table.press("Play another" if count < 3 else "Ready for more? Try Normal")
        table.expect_moves(0)
        table.settle()
    assert table.view()["level"] == "normal"
