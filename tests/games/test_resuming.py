"""Which game the front page opens, and what it deals when there is none."""

import pytest

from tests.lines import WINNING_LINE


@pytest.fixture
def front_page(client):
    def opened_by(script):
        client.cookies["alaska_player"] = script.token
        return client.get("/").context["start"]

    return opened_by


def test_going_back_to_a_game_makes_it_the_one_in_hand(script, front_page):
    played, untouched = script.play(script.start(deal="3"), WINNING_LINE[:2]), script.start()
    assert front_page(script)["game"]["id"] == untouched["id"]
    assert script.post(f"/api/games/{played['id']}/resume/").json() == played
    assert front_page(script)["game"]["id"] == played["id"]


def test_a_fresh_device_that_joins_gets_the_game_being_played(script, new_script, front_page):
    played, fresh = script.play(script.start(deal="3"), WINNING_LINE[:2]), new_script()
    fresh.start()
    fresh.join(script)
    assert front_page(fresh)["game"]["id"] == played["id"]


def test_the_next_deal_is_at_the_level_and_variant_last_chosen(script, front_page):
    script.start(level="easy", variant="russian")
    script.win()
    assert front_page(script)["game"] is None
    assert front_page(script)["usual"] == {"level": "easy", "variant": "russian"}


def test_the_tables_wins_are_the_records(script, front_page):
    script.win()
    script.win()
    assert front_page(script)["wins"] == {"alaska": script.record()["won"]} == {"alaska": 1}
