import json

import pytest

from games.common.limits import WRONG_CODES
from games.models import Code, Game, LogEntry, Player
from games.services.clean_up import clean_up
from stats.models import TALLIES
from tests.lines import WINNING_LINE
from tests.players import action
from tests.server import ask, hear


@pytest.fixture
def devices(new_script, clock):
    return new_script(), new_script()


def claim(script, code):
    return script.post("/api/claims/", {"code": code})


def test_a_transfer_brings_everything_and_doubles_nothing(devices):
    old, new = devices
    old.win()
    unfinished = new.play(new.start(deal="1"), ["4D-3D"])
    assert new.join(old).json() == {"merged": 1, "joined": True}
    assert new.record() == old.record()
    assert new.record()["played"] == 2
    assert new.record()["won"] == 1
    assert Player.objects.count() == 1
    assert old.read(unfinished) == unfinished
    assert new.join(old).json() == {"merged": 0, "joined": False}


def test_of_two_games_of_one_daily_the_win_holds_the_result_and_both_stay(devices, known_daily):
    old, new = devices
    old.play(old.start(daily="2026-03-11"), WINNING_LINE[:2])
    won = new.play(new.start(daily="2026-03-11"), WINNING_LINE)
    new.join(old)
    board = old.get("/api/daily/").json()
    assert board["played"] == 1
    assert [row["name"] for row in board["leaderboard"]] == [board["me"]["name"]]
    assert old.start(daily="2026-03-11") == won | {"other_moves": 2}
    assert old.get("/api/games/").json()["count"] == 2


def test_a_link_works_once_and_not_for_long(devices, new_script, clock):
    old, new = devices
    transfer = old.post("/api/transfers/").json()
    assert transfer["qr"].startswith("<svg")
    assert claim(new, transfer["link"]).status_code == 200
    assert claim(new_script(), transfer["link"]).status_code == 404
    late = old.post("/api/transfers/").json()["code"]
    clock.advance(minutes=16)
    assert claim(new_script(), late).status_code == 404


def test_a_recovery_code_lasts_is_read_as_typed_and_is_stored_hashed(devices, new_script, clock):
    old, new = devices
    replaced, code = (old.post("/api/recovery-codes/").json()["code"] for _ in range(2))
    clock.advance(days=900)
    typed = " " + code.lower().replace("-", " ").replace("0", "o").replace("1", "l")
    assert claim(new_script(), replaced).status_code == 404
    assert claim(new_script(), code).status_code == 200
    assert claim(new_script(), typed).status_code == 200
    assert claim(new_script(), "abc").status_code == 400
    assert code.replace("-", "") not in Code.objects.get().digest.upper()
    assert new.record()["name"] != old.record()["name"]


def test_a_claim_sent_again_learns_that_the_games_are_here(devices, clock):
    old, new = devices
    code = old.post("/api/transfers/").json()["code"]
    claim(new, code)
    clock.advance(hours=2)
    clean_up()
    assert claim(new, code).json() == {"merged": 0, "joined": False}


def test_a_link_survives_its_owner_opening_it_and_asking_for_another(devices):
    old, new = devices
    code = old.post("/api/transfers/").json()["code"]
    claim(old, code)
    old.post("/api/transfers/")
    assert claim(new, code).status_code == 200


def test_an_old_recovery_code_can_be_kept_until_the_new_one_is_confirmed(script, new_script):
    old, new = (script.post("/api/recovery-codes/", {"keep_old": True}).json()["code"] for _ in range(2))
    assert claim(new_script(), old).status_code == 200
    assert new_script().post("/api/recovery-codes/confirm/", {"code": new}).status_code == 404
    assert script.post("/api/recovery-codes/confirm/", {"code": new}).status_code == 204
    assert script.post("/api/recovery-codes/confirm/", {"code": old}).status_code == 404
    assert claim(new_script(), old).status_code == 404
    assert claim(new_script(), new).status_code == 200


@pytest.mark.parametrize("length", [0, 400])
def test_an_empty_or_long_code_is_refused_in_a_players_words(script, length):
    assert claim(script, "A" * length).json()["error"]["message"].startswith("A code has 12 or 20")


def test_the_record_says_done_only_where_devices_have_joined(devices, client):
    old, new = devices
    client.cookies["alaska_player"] = new.token
    assert "on both devices" not in client.get("/stats/?joined").text
    new.join(old)
    assert "on both devices" in client.get("/stats/?joined").text


def test_guessing_is_throttled(devices, rate_limits):
    old, new = devices
    code = old.post("/api/transfers/").json()["code"]
    assert {claim(new, "AAAA-AAAA-AAAA").status_code for _ in range(WRONG_CODES.most)} == {404}
    refused = claim(new, code)
    assert refused.status_code == 429
    assert int(refused["Retry-After"]) > 0


def test_an_open_socket_plays_on_after_a_merge(server):
    old, new = server.script(), server.script()
    view = new.start(deal="1")
    with server.game_socket(new, view) as socket:
        hear(socket)
        new.join(old)
        assert ask(socket, action(view, move="4D-3D"))["game"]["version"] == 1


def test_my_data_can_be_downloaded_whole(script):
    won, begun = script.win(), script.start()
    games = json.loads(script.get("/api/players/me/export/").getvalue())["games"]
    assert [game["id"] for game in games] == [won["id"], begun["id"]]
    assert [entry["move"] for entry in games[0]["log"]] == WINNING_LINE


def test_deleting_leaves_no_trace_in_any_table(script, clock, known_daily):
    script.play(script.start(daily="2026-03-11"), WINNING_LINE)
    script.play(script.start(deal="1"), ["4D-3D"])
    script.post("/api/recovery-codes/")
    assert script.delete("/api/players/me/").status_code == 204
    assert script.get("/api/games/").status_code == 401
    assert [model for model in (Player, Game, LogEntry, Code, *TALLIES) if model.objects.exists()] == []
