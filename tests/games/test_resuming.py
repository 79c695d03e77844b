"""Which game the table gets, and what is dealt when there is none."""

import pytest

from tests.lines import WINNING_LINE


@pytest.fixture
def seat(client):
    def taken_by(script, **asked):
        client.cookies["alaska_player"] = script.token
        return client.post("/api/seat/", asked, "application/json").json()

    return taken_by


def test_going_back_to_a_game_makes_it_the_one_in_hand(script, seat):
    played, untouched = script.play(script.start(deal="3"), WINNING_LINE[:2]), script.start()
    assert seat(script)["copy"]["game"] == untouched
    assert seat(script, game=played["id"])["copy"]["game"] == played
    assert seat(script)["copy"]["game"] == played


def test_a_fresh_device_that_joins_gets_the_game_being_played(script, new_script, seat):
    played, fresh = script.play(script.start(deal="3"), WINNING_LINE[:2]), new_script()
    fresh.start()
    fresh.join(script)
    assert seat(fresh)["copy"]["game"] == played


def test_the_next_deal_is_at_the_level_and_variant_last_chosen(script, seat):
    script.start(level="easy", variant="russian")
    script.win()
    assert seat(script, want="resumed")["copy"] is None
    assert {"level": "easy", "variant": "russian"}.items() <= seat(script)["copy"]["game"].items()


def test_the_tables_wins_are_the_records(script, seat):
    script.win()
    script.win()
    assert seat(script)["wins"] == {"alaska": script.record()["won"]} == {"alaska": 1}


def test_settings_are_changed_one_by_one_and_come_along_in_a_transfer(script, new_script, seat):
    fresh = new_script()
    for player, changes in [(script, {"theme": "dark"}), (script, {"zoom": 1.3}), (fresh, {"zoom": 1, "sound": True})]:
        player.patch("/api/players/me/settings/", changes)
    fresh.join(script)
    assert seat(fresh)["settings"] == {"theme": "dark", "zoom": 1.3, "sound": True}


@pytest.mark.parametrize("changes", [{"theme": "pink"}, {"zoom": 9}, {"sound": "yes"}, {"colour": "red"}])
def test_a_bad_setting_is_named(script, changes):
    assert f"'{next(iter(changes))}'" in script.patch("/api/players/me/settings/", changes).json()["error"]["message"]


def test_a_newcomers_seat_looks_for_no_past(database, client, django_assert_max_num_queries):
    with django_assert_max_num_queries(2):  # outside the writer: who they are, and what they were dealt
        seat = client.post("/api/seat/", {"order": {"level": "classic"}}, "application/json").json()
    again = client.post("/api/seat/", {}, "application/json").json()
    assert again == {**seat, "is_new": False}
