"""What the server offers so that a device can compare logs, keep a diverged game, and repair a restored site."""

import pytest

from games.common import limits
from games.models import Daily, Game
from games.selectors import representations
from games.services import outbox
from games.store.writer import writer
from tests.engine.endings import line_to_ending
from tests.engine.positions import KINGS
from tests.games.test_outbox import forged, run, send
from tests.lines import LOSING_LINE, WINNING_LINE, WINNING_MOVES, winning_line


def assert_log_rebuilds(script, copy):
    actions = [{"action_id": str(at), "version": at, **each} for at, each in enumerate(copy["log"])]
    ticket = f"alaska.classic.chosen.{copy['game']['deal']}.0"
    (receipt,) = send(script, {"ticket": ticket, "version": 0, "actions": actions, "copy": True})
    assert "error" not in receipt
    rebuilt = receipt["copy"]
    for name in ("line", "kept", "log"):
        assert rebuilt[name] == copy[name]
    for name in ("columns", "foundations", "depth", "moves", "milliseconds", "status"):
        assert rebuilt["game"][name] == copy["game"][name]


def test_a_log_of_every_kind_of_action_rebuilds_its_game(script, seat, clock):
    view = script.play(script.start(deal="3"), LOSING_LINE)
    clock.advance(seconds=5)
    view = script.act(script.act(view, "rewind"), "redo")
    view = script.play(script.act(view, "restart"), WINNING_LINE[:14])
    for kind, fields in [("undo", {"steps": 5}), ("redo", {"steps": 4}), ("restart", {}), ("recall", {})]:
        clock.advance(seconds=1)
        view = script.act(view, kind, **fields)
    copy = seat(game=view["id"]).json()["copy"]
    assert [each["move"] for each in copy["log"] if "column" in each] == ["KH-E"]
    assert_log_rebuilds(script, copy)


def test_a_log_names_the_empty_column_that_the_player_chose(script, seat):
    view = script.play(
        script.start(deal="5"), ["6C-7C", "AD-F", "TS-JS", "5H-6H", "AH-F"]
    )  # This empties columns 1 and 2.
    script.act(view, move="KS-E", column=2)
    copy = seat(game=view["id"]).json()["copy"]
    assert copy["log"][-1]["column"] == 2
    assert_log_rebuilds(script, copy)


@pytest.mark.parametrize("by_auto_play", [False, True])
def test_a_won_games_log_stops_where_the_table_clears_itself(script, seat, by_auto_play):
    view = script.play(script.start(deal="3"), line_to_ending(KINGS, 3) if by_auto_play else WINNING_LINE)
    view = script.act(view, "autoplay") if by_auto_play else view
    assert view["status"] == "won"
    assert_log_rebuilds(script, seat(game=view["id"]).json()["copy"])


def test_an_open_dailys_copy_has_every_card_that_its_log_names(script, seat):
    start = script.start(daily="2026-03-11")
    line = winning_line(start)[:25]
    view = script.act(script.play(start, line), "undo", steps=len(line))
    script.play(view, line[:1])  # This drops the undone moves from the game's line.
    cards = {card for column in seat(game=start["id"]).json()["copy"]["cards"] for card in column}
    assert None in cards
    assert {card for move in line for card in str(move).split("-")} - {"E", "F"} <= cards


def test_a_run_does_not_continue_another_history_of_the_same_length(script):
    seen = send(script, forged(0, ["4C-5C"]))[0]["game"]["fingerprint"]
    stored = send(script, forged(1, ["7C-8C"]))[0]["game"]["fingerprint"]
    (refused,) = send(script, forged(1, ["9H-TH"], version=1, fingerprint=seen))
    assert refused["error"]["code"] == "stale"
    assert [each["move"] for each in refused["copy"]["log"]] == ["7C-8C"]
    for _resend in range(2):
        (accepted,) = send(script, forged(1, ["9H-TH"], version=1, fingerprint=stored))
        assert ("error" in accepted, accepted["game"]["version"]) == (False, 2)


def result_moves(receipt):
    return receipt["game"]["moves"] + receipt["game"]["other_moves"]


def test_a_forks_start_counts_once_however_it_is_split_and_resent(script):
    send(script, forged(0, WINNING_LINE[:4]))
    for _resend in range(2):
        assert result_moves(send(script, forged(1, WINNING_LINE[:2], shared=3))[0]) == 4
    (won,) = send(script, forged(1, WINNING_LINE[1:], version=1, shared=3))
    assert result_moves(won) == WINNING_MOVES + 1
    assert Game.objects.get(repeat=False).result_milliseconds == 2000 * len(WINNING_LINE)


def test_shared_actions_before_a_refused_one_count_once(script):
    send(script, forged(0, WINNING_LINE[:3]))
    (receipt,) = send(script, forged(1, [*WINNING_LINE[:2], "AS-F"], shared=3))
    assert (receipt["error"]["code"], result_moves(receipt)) == ("illegal", 3)


def test_claiming_too_many_shared_actions_never_lowers_a_result(script):
    send(script, forged(0, LOSING_LINE))
    assert result_moves(send(script, forged(1, WINNING_LINE[:2], shared=10_000))[0]) == len(LOSING_LINE)
    assert result_moves(send(script, forged(1, WINNING_LINE, shared=10_000))[0]) == WINNING_MOVES


@pytest.mark.parametrize("moment", [0, 4 * 10**15], ids=["dealt in the past", "dealt in the future"])
@pytest.mark.parametrize("already_won", [False, True])
def test_a_run_brings_back_a_lost_mark_of_help(script, moment, already_won):
    if already_won:
        send(script, forged(moment, WINNING_LINE))
    assert send(script, forged(moment, WINNING_LINE, assisted=True))[0]["game"]["assisted"]
    assert send(script, forged(moment, version=len(WINNING_LINE), assisted=False))[0]["game"]["assisted"]
    assert {"won": 0, "best_moves": None, "best_seconds": None}.items() <= script.record()["unassisted"].items()


def test_a_win_that_turns_out_assisted_leaves_the_next_best_without_help(script):
    other = script.start(deal="106")
    for _ in range(5):
        other = script.act(script.act(other, move=other["legal"][0]), "undo")
    slower = script.finish(other)
    before = script.record()["unassisted"]
    assert slower["moves"] > WINNING_MOVES
    send(script, forged(0, WINNING_LINE), forged(0, WINNING_LINE, assisted=True))
    assert script.record()["unassisted"] == before


def test_an_unsigned_ticket_enters_a_daily_but_not_a_future_one_and_reveals_no_card(script, clock):
    secret = "12345678901234567890"
    writer.run(
        lambda batch: [Daily.objects.create(date=f"2026-03-{day}", deal=secret, predicted=0) for day in (11, 12)]
    )
    tickets = ["alaska.easy.daily.2026-03-11.0", "alaska.hard.daily.2026-03-12.0", "yukon.hard.daily.2026-03-11.0"]
    today, *refused = receipts = send(script, *(run({"ticket": ticket}, [], copy=True) for ticket in tickets))
    assert [each["error"]["code"] for each in refused] == ["not_found"] * 2
    assert (today["game"]["level"], Game.objects.count()) == ("normal", 1)
    assert [column.count(None) for column in today["copy"]["cards"]] == [0, 1, 2, 3, 4, 5, 6]
    assert secret not in str(receipts)


@pytest.mark.parametrize(("number", "source"), [(1234567890, "dealt"), (3, "chosen")])
def test_a_device_may_shuffle_classic_itself(script, number, source):
    view = send(script, run({"ticket": f"yukon.classic.dealt.{number}.0"}, []))[0]["game"]
    assert (view["level"], view["source"], view["deal"]) == ("classic", source, str(number))


def test_a_fork_keeps_the_level_only_of_a_deal_that_the_player_has(script, new_script):
    view = script.start(level="normal")
    line = winning_line(view)

    def fork(player, level):
        game = send(player, run({"ticket": f"alaska.{level}.dealt.{view['deal']}.{len(level)}"}, line[:1]))[0]["game"]
        return game["level"], game["source"]

    assert fork(script, "normal") == ("normal", "dealt")
    assert fork(script, "hard") == fork(new_script(), "normal") == ("classic", "chosen")


def test_player_ids_name_the_player_and_then_those_who_joined(script, new_script, seat):
    (own,) = seat().json()["player_ids"]
    guest = new_script()
    guest_id = Game.objects.get(pk=guest.start(deal="3")["id"]).player_id
    guest.join(script)
    assert seat().json()["player_ids"] == [own, str(guest_id)]


def test_an_outbox_reads_only_so_much_log_and_always_gets_somewhere(script, monkeypatch):
    monkeypatch.setattr(outbox, "MOST_LOGGED_ACTIONS", 15)
    send(script, forged(0, WINNING_LINE[:10]))
    receipts = send(script, *[forged(0, copy=True)] * 49, forged(1, WINNING_LINE[:1]))
    assert [len(each["copy"]["log"]) for each in receipts[:2]] == [10, 10]
    assert {each["error"]["code"] for each in receipts[2:]} == {"throttled"}
    assert Game.objects.count() == 1


def test_opening_the_table_gives_a_log_that_matches_its_game_and_leaves_the_writer_free(script, seat, monkeypatch):
    view = script.play(script.start(deal="3"), WINNING_LINE[:2])
    script.start(deal="1")

    def after_another_move(game):
        script.act(view, move=WINNING_LINE[2])  # The writer could not store this if it were reading the log.
        return representations.copy_with_log(game)

    monkeypatch.setattr("games.api.table.copy_with_log", after_another_move)
    copy = seat(game=view["id"]).json()["copy"]
    assert len(copy["log"]) == copy["game"]["version"] == 2


def test_opening_the_table_counts_its_log_against_the_limit(script, seat, rate_limits, monkeypatch):
    script.play(script.start(deal="3"), WINNING_LINE[:10])
    monkeypatch.setattr(limits.OUTBOX, "most", 1)
    assert [seat().status_code for _ in range(2)] == [200, 429]
