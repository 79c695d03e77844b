"""Which of a player's games count, and in what order."""

import pytest

from tests.lines import WINNING_LINE, WINNING_MOVES


@pytest.fixture
def today(clock, known_daily):
    return clock.now.date().isoformat()


def test_a_deal_won_on_two_devices_counts_once_when_they_join(new_script, clock):
    phone, laptop = new_script(), new_script()
    first = phone.win()
    clock.advance(minutes=1)
    second = laptop.win()
    phone.join(laptop)
    assert laptop.record()["played"] == 1
    assert laptop.record()["won"] == 1
    assert not laptop.read(first)["repeat"]
    assert laptop.read(second)["repeat"]
    assert laptop.get("/api/deals/3/").json()["won"] == 1


@pytest.mark.parametrize("further_is_guest", [True, False])
@pytest.mark.parametrize("other_moves", [1, 0])
def test_the_further_of_two_joined_dailies_counts_and_its_win_ranks(
    new_script, clock, today, other_moves, further_is_guest
):
    phone, laptop = new_script(), new_script()
    laptop.play(laptop.start(daily=today), WINNING_LINE[:other_moves])
    clock.advance(minutes=1)
    further = phone.play(phone.start(daily=today), WINNING_LINE[:45])
    guest, owner = (phone, laptop) if further_is_guest else (laptop, phone)
    guest.join(owner)
    assert laptop.start(daily=today)["id"] == further["id"]

    phone.play(further, WINNING_LINE[45:])
    result = phone.get("/api/daily/").json()["me"]["result"]
    assert result["game"] == further["id"]
    assert result["place"] == 1
    assert phone.record()["played"] == 1
    assert phone.record()["won"] == 1


def test_a_move_in_the_untouched_one_of_two_joined_dailies_takes_over_the_result(new_script, clock, today):
    phone, laptop = new_script(), new_script()
    untouched = laptop.start(daily=today)
    further = phone.play(phone.start(daily=today), WINNING_LINE[:45])
    phone.join(laptop)
    clock.advance(minutes=1)
    assert laptop.play(untouched, WINNING_LINE[:1])["other_moves"] == 45
    assert phone.read(further)["repeat"]
    assert phone.record()["played"] == 1


def test_winning_the_lesser_of_two_joined_dailies_ranks_too(new_script, clock, today):
    phone, laptop = new_script(), new_script()
    further = phone.play(phone.start(daily=today), WINNING_LINE[:45])
    clock.advance(minutes=1)
    lesser = laptop.play(laptop.start(daily=today), WINNING_LINE[:1])
    phone.join(laptop)
    assert not laptop.play(lesser, WINNING_LINE[1:])["repeat"]
    assert laptop.read(further)["repeat"]
    assert laptop.get("/api/daily/").json()["me"]["result"]["place"] == 1


def test_a_resumed_game_joins_the_run_of_wins_when_it_is_won(script, clock):
    def start(deal):
        clock.advance(minutes=1)
        return script.start(deal=deal)

    script.finish(start("2"))
    script.finish(start("4"))
    left = script.play(start("3"), WINNING_LINE[:1])
    script.finish(start("6"))
    script.play(start("1"), ["4D-3D"])
    script.finish(start("8"))
    assert script.record()["streak"] == {"current": 1, "best": 2}

    clock.advance(minutes=1)
    script.play(left, WINNING_LINE[1:])
    assert script.record()["streak"] == {"current": 2, "best": 2}


def test_a_deals_bests_without_help_stand_apart_from_helped_wins(new_script, clock):
    helped, unhelped = new_script(), new_script()
    view = helped.start(deal="3")
    helped.post(f"/api/games/{view['id']}/hint/")
    helped.play(view, WINNING_LINE)
    figures = helped.get("/api/deals/3/").json()
    assert figures["won"] == 1
    assert figures["unassisted"] == {"won": 0, "best_moves": None, "best_seconds": None}

    view = unhelped.play(unhelped.start(deal="3"), WINNING_LINE[:1])
    clock.advance(seconds=51)
    unhelped.play(unhelped.act(view, "undo"), WINNING_LINE)
    figures = helped.get("/api/deals/3/").json()
    assert figures["won"] == 2
    assert figures["best_moves"] == WINNING_MOVES
    assert figures["best_seconds"] == 51  # The helped win took no time, so it is left out.
    assert figures["unassisted"] == {"won": 1, "best_moves": WINNING_MOVES + 1, "best_seconds": 51}
