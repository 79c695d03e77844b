"""The list of a player's unfinished games."""

from datetime import datetime

from django.utils import timezone

from tests.lines import WINNING_LINE


def test_unfinished_games_are_those_begun_and_not_won_with_the_last_played_first(client, script, new_script):
    before = timezone.now()
    older, newer = script.start(deal="3"), script.play(script.start(deal="1"), ["7S-6S"])
    script.win()
    script.start(deal="2")
    older = script.play(older, WINNING_LINE[:1])
    stranger = new_script()
    stranger.play(stranger.start(deal="1"), ["7S-6S"])

    listed = client.get("/api/games/?only=unfinished", headers=script.headers).json()["results"]
    times = [datetime.fromisoformat(game.pop("played_at")) for game in listed]
    assert listed == [older, newer]
    assert times[0] > times[1] > before


def test_an_unknown_filter_is_refused(client, script):
    assert client.get("/api/games/?only=lost", headers=script.headers).status_code == 400
