"""The writer's work for one action does not grow with the number of games that the player has of the deal."""

from collections import Counter
from copy import copy
from datetime import timedelta

from django.db import connection

from games.models import Game
from games.store import guard
from games.store.writer import writer
from tests.games.test_outbox import forged, send
from tests.lines import WINNING_LINE


def count_work():
    """Returns live counts of the writer's queries and, on SQLite, of its virtual machine's steps."""
    counts = Counter()

    def count_query(execute, *arguments):
        counts["queries"] += 1
        return execute(*arguments)

    def install(batch):
        connection.execute_wrappers.append(count_query)
        if connection.vendor == "sqlite":
            connection.connection.set_progress_handler(lambda: counts.update(steps=1), 1)

    writer.run(install)
    return counts


def add_repeats(view, count):
    original = Game.objects.get(pk=view["id"])
    assert original.repeat
    games = [copy(original) for _ in range(count)]
    for number, game in enumerate(games, 1):
        game.pk, game.dealt_at = None, original.dealt_at + timedelta(seconds=number)
    with guard.disabled():
        Game.objects.bulk_create(games)


def test_actions_take_the_same_work_with_2_and_with_2000_games_of_a_deal(new_script, clock):
    counts, last = count_work(), len(WINNING_LINE) - 1

    def work_with(games):
        player, work = new_script(), {}
        first, _second = send(player, forged(0, WINNING_LINE[:1]), forged(1, WINNING_LINE[:1]))
        add_repeats(first["game"], games - 2)
        for name, run in {
            "ordinary move": forged(1, WINNING_LINE[1:2], version=1),
            "new game": forged(2),
            "first move": forged(2, WINNING_LINE[:1]),
            "switch of game": forged(0, version=1, in_hand=True),
            "move in another game": forged(1, WINNING_LINE[2:3], version=2),
            "many moves": forged(1, WINNING_LINE[3:last], version=3),
            "winning move": forged(1, WINNING_LINE[last:], version=last),
            "move after the win": forged(0, WINNING_LINE[1:2], version=1),
        }.items():
            clock.advance(seconds=1)
            counts.clear()
            assert "error" not in send(player, run)[0]
            work[name] = counts.copy()
        assert player.record()["won"] == 1
        return work

    few, many = work_with(2), work_with(2000)
    for name in few:
        assert many[name]["queries"] == few[name]["queries"] > 0, name
        # Reading even the index entries of the other games would take several steps for each.
        assert many[name]["steps"] < few[name]["steps"] + 500, name
