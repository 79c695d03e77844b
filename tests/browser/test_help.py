import pytest
from playwright.sync_api import expect

from tests.engine.endings import line_to_ending
from tests.engine.positions import KINGS
from tests.lines import LOSING_LINE


def follow_hints(table, until):
    while not until(table.view()):
        table.press("Hint")
        table.press("Play it")
        table.settle()


@pytest.mark.slow
def test_a_hard_deal_is_won_by_hints_alone(open_table):
    table = open_table("/?level=hard")
    assert table.view()["level"] == "hard"
    follow_hints(table, until=lambda view: view["status"] == "won")
    table.expect_win()


def test_a_dead_end_is_pointed_out_and_rewind_leads_out_of_it(open_table):
    table = open_table()
    table.play(LOSING_LINE)
    table.expect_notice("no useful moves left")
    table.press("Back to a winnable position")
    table.expect_notice("You can win from here")
    assert table.marked("mistake") == {LOSING_LINE[table.view()["depth"]][:2]}
    table.press("Show me how")
    table.page.mouse.click(*table.point_on(table.page.locator(".hinted")))
    table.expect_moves(len(LOSING_LINE) + 1)


def test_auto_play_says_when_it_opens_and_a_clear_finish_needs_no_help_or_network(open_table, network):
    table = open_table("/deal/4/", site=network)
    table.press("Auto Play")
    table.expect_notice("21 cards are still face down")
    table.play_elsewhere(line_to_ending(KINGS, 4))
    table.cut_off(network)
    table.press("Auto Play")
    table.expect_win()
    expect(table.page.locator("#won-help")).to_have_text("Won without help.")
    table.reconnect(network)
    assert (table.view()["status"], table.view()["assisted"]) == ("won", False)


def test_undo_stops_a_clear_finish_and_auto_play_takes_it_up_again(open_table):
    table = open_table("/deal/4/", motion=True, prepare=lambda page: page.clock.install())
    line = line_to_ending(KINGS, 4)
    table.play_elsewhere(line)
    table.page.clock.pause_at(table.page.evaluate("Date.now() / 1000 + 1"))
    table.press("Auto Play")
    table.expect_moves(len(line) + 1)
    table.press("Undo")
    table.page.clock.run_for(1000)
    table.page.clock.resume()
    table.settle()
    assert table.log()[len(line) + 1 :] == ["undo"]
    table.press("Auto Play")
    table.expect_win()
    assert not table.view()["assisted"]


def test_auto_play_asks_before_it_counts_as_help_then_shows_a_win_that_is_already_stored(open_table):
    table = open_table("/deal/47/", motion=True)
    table.play_elsewhere(line_to_ending(KINGS, 47))
    for answer in ["Not now", "Use help"]:
        table.press("Auto Play")
        table.expect_notice("will count as help")
        assert not table.view()["assisted"]
        table.press(answer)
    table.page.wait_for_selector("#board[data-moving]")
    assert (table.view()["status"], table.view()["assisted"]) == ("won", True)
    assert any(table.columns())
    table.expect_win()
    assert not any(table.columns())


def test_a_move_writes_nothing_to_the_help_buttons(open_table):
    table = open_table()
    table.page.evaluate("""() => {
      window.written = [];
      const observer = new MutationObserver(records => written.push(...records.map(({ target }) => target.id)));
      for (const id of ["hint", "outlook", "auto"]) observer.observe(document.getElementById(id), { attributes: true });
    }""")
    table.play(LOSING_LINE[:1])
    assert table.page.evaluate("written") == []
