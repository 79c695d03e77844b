"""Every deliberate tap acts, however quick, and a double tap is still one tap."""

import itertools

import pytest
from playwright.sync_api import expect

from tests.browser.quick import QuickPlayer
from tests.browser.table import LAPTOP, SHORT_PHONE
from tests.lines import WINNING_LINE, long_column

DEVICES = {"finger": (SHORT_PHONE, True), "mouse": (LAPTOP, False)}
# After this many moves, the 4, 5 and 6 of hearts end one column and can go to their foundation in turn.
BEFORE_RUN, RUN = WINNING_LINE[:32], ["4H-F", "5H-F", "6H-F"]


@pytest.fixture(params=DEVICES)
def player(request, visit):
    return QuickPlayer(visit, "/deal/3/", *DEVICES[request.param], motion=True)


@pytest.mark.parametrize("player", [pytest.param("finger", marks=pytest.mark.slow), "mouse"], indirect=True)
def test_a_game_is_won_at_four_taps_a_second_with_runs_of_undo_and_redo(player):
    player.play(WINNING_LINE[:30])
    for every in (0.15, 0.25, 0.5):
        player.press("#undo", 10, every=every)
        player.press("#redo", 10, every=every)
    player.play(WINNING_LINE[30:])
    assert player.log() == WINNING_LINE[:30] + (["undo"] * 10 + ["redo"] * 10) * 3 + WINNING_LINE[30:]
    player.table.expect_win()


def test_a_second_tap_on_one_spot_counts_only_when_it_is_too_slow_for_a_double_tap(player):
    player.table.play_elsewhere(BEFORE_RUN)
    x, y = player.head_of("4H")
    # The third tap is 0.4 s after the first, and the ignored one between them does not extend the wait.
    for every, sent in [(1, 1), (0.2, 1), (0.2, 2)]:
        player.tap((x, y - 6), every=every)
        assert player.log() == BEFORE_RUN + RUN[:sent]


def test_a_slow_double_tap_does_not_play_the_uncovered_card_onto_a_column(player):
    player.table.play_elsewhere(WINNING_LINE[:3])
    point = player.head_of("4H")
    player.tap(point)
    player.tap(point, every=0.6)
    assert player.log() == WINNING_LINE[:4]
    expect(player.page.locator("#remark")).to_be_empty()


def test_neighbouring_tick_boxes_and_a_stepper_take_every_tap(player):
    player.page.evaluate("document.getElementById('settings').showModal()")
    player.press("#larger", 3, every=0.15)
    expect(player.page.locator("#zoom-now")).to_have_text("145%")
    first, second = (player.page.locator(f"label:has([name={name}])") for name in ("twoTaps", "markMovable"))
    second.scroll_into_view_if_needed()
    box = second.bounding_box()
    for y in (box["y"] - 12, box["y"] + 10):
        player.tap((box["x"] + 60, y), every=0.15)
    expect(first).to_be_checked()
    expect(second).to_be_checked()


@pytest.mark.parametrize("how", ["tap on the foundation", "drag of the run"])
def test_one_gesture_sends_a_whole_run_to_its_foundation(open_table, how):
    table = open_table(motion=True)
    table.play_elsewhere(BEFORE_RUN)
    if how == "drag of the run":
        table.drag("6H-F")
    else:
        table.page.mouse.click(*table.point_on(table.place_for("4H-F")))
    table.expect_moves(len(BEFORE_RUN + RUN))
    table.settle()
    assert table.log() == BEFORE_RUN + RUN


def test_a_click_made_while_the_mouse_is_moving_still_plays(visit):
    player = QuickPlayer(visit, "/deal/3/", *DEVICES["mouse"])
    x, y = player.head_of("4C")
    moved = {"type": "mouseMoved", "x": x + 5, "y": y + 30, "button": "left", "buttons": 1}
    player.tap(
        (x, y), release_at=(x + 5, y + 30), meanwhile=lambda: player.session.send("Input.dispatchMouseEvent", moved)
    )
    assert player.log() == ["4C-5C"]


def test_a_hold_shows_the_neighbours_and_makes_no_move(visit):
    player = QuickPlayer(visit, "/deal/3/", *DEVICES["finger"])
    shows_neighbours = expect(player.page.locator(".neighbour").first).to_be_attached
    player.tap(player.head_of("4C"), lasting=0.8, meanwhile=shows_neighbours)
    assert player.log() == []


def test_a_second_hold_on_a_card_offers_to_allow_slow_taps(visit):
    player = QuickPlayer(visit, "/deal/3/", *DEVICES["finger"])
    offer = player.page.get_by_role("button", name="Allow slow taps")
    player.play(WINNING_LINE[:1], lasting=0.8)
    expect(player.page.locator("#remark")).to_contain_text("tap it briefly")
    expect(offer).to_have_count(0)
    player.play(WINNING_LINE[:1], lasting=0.8)
    expect(offer).to_be_visible()
    offer.press("Enter")
    player.play(WINNING_LINE[:1], lasting=0.8)
    assert player.log() == WINNING_LINE[:1]


def test_in_a_tight_column_a_near_miss_plays_the_card_that_can_move_and_the_press_shows_it(visit):
    number, moves = long_column(20)
    player = QuickPlayer(visit, f"/deal/{number}/", *DEVICES["finger"])
    player.table.play_elsewhere(moves)
    taps, column = player.table.view()["taps"], player.table.columns()[6]
    card = next(card for above, card in itertools.pairwise(column) if card in taps and above not in taps)

    def shows_the_card():
        assert player.table.marked("pressed") == {card}
        expect(player.page.locator(".magnifier")).to_be_in_viewport(ratio=1)

    x, y = player.head_of(card)
    player.tap((x, y - 13), meanwhile=shows_the_card)
    assert player.log() == [*moves, taps[card]]


def test_steady_hands_allows_a_slow_press_and_a_double_tap_on_undo(visit):
    player = QuickPlayer(visit, "/deal/3/", *DEVICES["finger"], settings={"welcomed": True, "steadyHands": True})
    player.play(WINNING_LINE[:2], lasting=1.3)
    player.press("#undo", 2, every=0.3)
    assert player.log() == [*WINNING_LINE[:2], "undo"]


def test_taps_on_cards_that_are_still_flying_home_after_the_win_do_nothing(visit):
    player = QuickPlayer(visit, "/deal/3/", *DEVICES["mouse"], motion=True)
    player.table.play_elsewhere(WINNING_LINE[:-1])
    player.play([WINNING_LINE[-1], "KS-F"])
    player.table.expect_win()
    expect(player.page.locator("#remark")).to_be_empty()
