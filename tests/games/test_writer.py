import asyncio
import threading
from functools import partial

import pytest

from games import changes
from games.actions import parse_action
from games.errors import Refusal
from games.models import Game, LogEntry, Player
from games.services.play import Request, perform
from games.writer import writer
from tests.players import action


def in_one_batch(*jobs):
    async def submit():
        busy, gate = threading.Event(), threading.Event()
        first = writer.acall(lambda _: [busy.set() or gate.wait()], None)
        busy.wait()
        waiting = [writer.acall(*job) for job in jobs]
        gate.set()
        return (await asyncio.gather(first, *waiting, return_exceptions=True))[1:]

    outcomes = []
    # Its own thread, as Playwright may have left a loop running on this one.
    thread = threading.Thread(target=lambda: outcomes.extend(asyncio.run(submit())))
    thread.start()
    thread.join()
    return outcomes


def move(view, body):
    game = Game.objects.get(pk=view["id"])
    return perform, Request(game.player_id, game.pk, parse_action(body))


def test_waiting_jobs_are_handled_together(database):
    def batch_size(items):
        return [len(items)] * len(items)

    assert in_one_batch(*[(batch_size, None)] * 5) == [5] * 5


def test_a_job_that_fails_is_rolled_back_and_spares_its_neighbours(script):
    def broken(items):
        Player.objects.create()
        raise ValueError("a bug")

    view = script.start(deal="1")
    failure, answer = in_one_batch((broken, None), move(view, action(view, move="4D-3D")))
    assert isinstance(failure, ValueError)
    assert answer["game"] == script.read(view)
    assert (Player.objects.count(), LogEntry.objects.count()) == (1, 1)


def test_an_action_its_resend_a_rival_and_a_stranger_in_one_batch(script):
    view = script.start(deal="1")
    job = move(view, action(view, move="4D-3D"))
    stranger = (perform, job[1]._replace(player_id=0))
    first, resend, rival, refused = in_one_batch(job, job, move(view, action(view, move="9C-8C")), stranger)
    assert first["game"] == resend["game"] == rival["game"]
    assert "error" not in resend
    assert rival["error"]["code"] == "stale"
    assert isinstance(refused, Refusal)
    assert LogEntry.objects.count() == 1


def test_of_twins_started_in_one_batch_only_the_first_counts(script, new_script):
    other, late_twin = new_script(), script.start(deal="2")
    script.act(first := script.start(deal="2"), move=first["legal"][0])
    views = [script.start(deal="1"), script.start(deal="1"), other.start(deal="1"), late_twin, other.start(deal="2")]
    answers = in_one_batch(*(move(view, action(view, move=view["legal"][0])) for view in views))
    assert [answer["game"]["repeat"] for answer in answers] == [False, True, False, True, False]
    assert script.get("/api/stats/").json()["played"] == 4


def test_a_write_that_is_rolled_back_leaves_the_statistics_alone(script):
    view = script.play(script.start(deal="1"), ["4D-3D"])

    def fails_late(error):
        changes.update(Game.objects.get(), repeat=True)
        raise error

    for error in (Refusal("illegal", "no"), ValueError("a bug")):
        with pytest.raises(type(error)):
            writer.run(partial(fails_late, error))
        view = script.act(view, "undo" if view["can_undo"] else "redo")
    assert script.get("/api/stats/").json()["played"] == 1


def test_a_game_that_the_writer_keeps_follows_every_change_made_elsewhere(script):
    view = script.play(script.start(deal="1"), ["4D-3D"])
    Game.objects.update(assisted=True)
    assert (view := script.act(view, "undo"))["assisted"]
    Game.objects.update(version=7, moves=50)
    assert script.act({**view, "version": 7}, "redo")["moves"] == 51
