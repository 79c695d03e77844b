from tests.lines import LOSING_LINE


def follow_hints(table, until):
    while not until(table.view()):
        table.press("Hint")
        table.press("Play it")
        table.settle()


def test_a_hard_deal_is_won_by_hints_alone(open_table):
    table = open_table("/?level=hard")
    assert table.view()["level"] == "hard"
    follow_hints(table, until=lambda view: view["status"] == "won")
    table.expect_win()


def test_a_dead_end_is_pointed_out_and_rewind_leads_out_of_it(open_table):
    table = open_table()
    table.play(LOSING_LINE)
    table.expect_notice("This is a dead end")
    table.press("Back to where I could win")
    table.expect_notice("You can win from here")
    assert table.marked("mistake") == {LOSING_LINE[table.view()["depth"]][:2]}
    table.press("Show me how")
    table.page.mouse.click(*table.point_on(table.page.locator(".hinted")))
    table.expect_moves(len(LOSING_LINE) + 1)


def test_auto_play_says_when_it_opens_then_plays_out_a_win_that_is_already_stored(open_table):
    table = open_table("/deal/106/", motion=True)
    table.press("Auto Play")
    table.expect_notice("21 cards are still face down")
    table.play_elsewhere(until=lambda view: not any(column["down"] for column in view["columns"]))
    table.press("Auto Play")
    table.page.wait_for_selector(".card.flying")
    assert table.view()["status"] == "won"
    assert any(table.columns())
    table.expect_win()
    assert not any(table.columns())
