import random

import pytest

from games.engine.deals import deal
from games.engine.history import History, unpack_steps
from games.models import Game, LogEntry
from tests.lines import WINNING_LINE, WINNING_MOVES
from tests.players import action


@pytest.fixture
def view(script):
    return script.start(deal="1")


def test_a_resend_acts_once_however_late_it_comes(script, view):
    first = action(view, move="4D-3D")
    moved = script.submit(view, first).json()["game"]
    assert script.submit(view, first).json() == {"action_id": first["action_id"], "game": moved}
    later = script.act(moved, "undo")
    assert script.submit(view, first).json() == {"action_id": first["action_id"], "game": later}
    assert LogEntry.objects.count() == 2


@pytest.mark.parametrize("version", [0, 7])
def test_another_version_is_stale_and_gets_the_current_view(script, view, version):
    moved = script.act(view, move="4D-3D")
    response = script.submit(view, action({"version": version}, move="9C-8C"))
    assert response.status_code == 409
    assert response.json()["error"]["code"] == "stale"
    assert response.json()["game"] == moved


@pytest.mark.parametrize(
    ("fields", "code", "cause"),
    [
        ({"move": "8C-E"}, "illegal", "Only a King can fill an empty column"),
        ({"move": "8C-F"}, "illegal", "needs the Ace of clubs"),
        ({"move": "AS-F"}, "illegal", "Ace of spades is covered"),
        ({"move": "8C-3D"}, "illegal", "cannot go on"),
        ({"move": "JD-TD"}, "illegal", "not face up"),
        ({"type": "undo"}, "illegal", "nothing to undo"),
        ({"type": "redo"}, "illegal", "nothing to redo"),
        ({"move": "fly"}, "invalid", "9D-10D"),
        ({}, "invalid", "'move'"),
        ({"type": "cheat"}, "invalid", "'type'"),
        ({"move": "4D-3D", "version": "0"}, "invalid", "'version'"),
        ({"move": "4D-3D", "action_id": "x" * 37}, "invalid", "'action_id'"),
        ({"move": "4D-3D", "column": 8}, "invalid", "'column'"),
        ({"move": "4D-3D", "active_ms": -1}, "invalid", "'active_ms'"),
    ],
)
def test_a_refused_action_says_why_and_changes_nothing(script, view, fields, code, cause):
    response = script.submit(view, action(view) | fields)
    answer = response.json()
    assert response.status_code == {"illegal": 422, "invalid": 400}[code]
    assert answer["error"]["code"] == code
    assert cause in answer["error"]["message"]
    assert answer["game"] == script.read(view) == view


def test_a_win_is_stored_with_the_move_that_clears_the_table_and_freezes_the_game(script):
    almost = script.play(script.start(deal="3"), WINNING_LINE[:-1])
    answer = script.submit(almost, action(almost, move=WINNING_LINE[-1])).json()
    won = script.read(almost)
    assert won["status"] == "won"
    assert won["moves"] == WINNING_MOVES
    assert won["version"] == len(WINNING_LINE)
    assert len(answer["played"]) == WINNING_MOVES - almost["moves"]
    assert not won["can_undo"]
    assert script.submit(won, action(won, "undo")).json()["error"]["code"] == "illegal"


def test_restart_keeps_the_counts_and_redo_brings_the_line_back(script):
    dealt = script.start(deal="3")
    played = script.play(dealt, WINNING_LINE[:4])
    restarted = script.act(played, "restart")
    assert restarted["columns"] == dealt["columns"]
    assert restarted["moves"] == 4
    assert restarted["can_undo"] is False
    back = script.act(script.act(restarted, "redo"), "redo", steps=3)
    assert back["columns"] == played["columns"]
    assert back["moves"] == 8
    assert back["can_redo"] is False


def test_time_is_the_active_time_or_else_the_gap_within_five_minutes_and_the_time_since_the_deal(script, clock):
    view = script.start(deal="1")
    clock.advance(seconds=3)
    view = script.act(view, move="4D-3D")
    assert view["seconds"] == 0
    for seconds, fields, total in [
        (7, {}, 7),
        (1, {"active_ms": 9000}, 11),
        (600, {"active_ms": 2000}, 13),
        (900, {}, 313),
        (0, {"active_ms": 10**6}, 613),
    ]:
        clock.advance(seconds=seconds)
        view = script.act(view, "undo" if view["can_undo"] else "redo", **fields)
        assert view["seconds"] == total


@pytest.mark.parametrize("seed", range(1, 6))
def test_replaying_the_log_gives_the_snapshot(script, seed):
    generator, view = random.Random(seed), script.start(deal=seed, level="easy")
    for _ in range(60):
        choices = [{"move": move} for move in view["legal"]] + [{"kind": "undo"}] * view["can_undo"]
        choices += [{"kind": "redo"}] * 4 * view["can_redo"] + [{"kind": "restart"}] * (view["depth"] == 9)
        view = script.act(view, **generator.choice(choices))
    history = History(deal(seed))
    for entry in LogEntry.objects.order_by("version"):
        if entry.steps:
            history = history.extend(unpack_steps(bytes(entry.steps)))
        else:
            history = history.redo(entry.shift) if entry.shift > 0 else history.undo(-entry.shift)
    assert history == Game.objects.get().history._replace(kept=b"")


def test_the_log_lists_what_was_done(script, view):
    script.act(script.act(view, move="4d 3d"), "undo")
    log = script.get(f"/api/games/{view['id']}/log/").json()["results"]
    assert [(entry["version"], entry["type"], entry["move"]) for entry in log] == [
        (1, "move", "4D-3D"),
        (2, "undo", None),
    ]


def test_a_restart_can_be_taken_back_after_other_moves_at_no_cost_and_so_can_that(script):
    played = script.play(script.start(deal="3"), WINNING_LINE[:22])
    slipped = script.act(script.act(played, "restart"), move="4H-5H")
    back = script.act(slipped, "recall")
    assert back["columns"] == played["columns"]
    assert back["moves"] == 23
    assert script.act(back, "recall")["columns"] == slipped["columns"]


def test_a_second_slip_of_restart_does_not_lose_the_longer_line(script):
    played = script.play(script.start(deal="3"), WINNING_LINE[:22])
    again = script.act(script.act(script.act(played, "restart"), move="4H-5H"), "restart")
    assert script.act(again, "recall")["columns"] == played["columns"]
