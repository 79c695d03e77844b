"""A player has one result for each deal, and the record, the daily and circles all show that result."""

import pytest
from django.core.signing import Signer

from games.circles.models import Circle
from games.services.clean_up import clean_up
from stats.tallies.recount import recount
from tests.games.test_circles import found, join, standings
from tests.games.test_outbox import pooled_deal, reserve, run, send  # noqa: F401
from tests.lines import WINNING_LINE, WINNING_MOVES, winning_line

DAY = "2026-03-11"


@pytest.fixture(autouse=True)
def tallies_equal_a_recount(database, clock, known_daily):
    yield
    assert not recount(correct=False)


@pytest.fixture
def begin(clock):
    """Starts a game a minute after whatever came before, and plays the first moves of a win."""

    def begin(player, moves=1, **order):
        clock.advance(minutes=1)
        view = player.start(**order)
        return player.play(view, (WINNING_LINE if view["deal"] in ("3", None) else winning_line(view))[:moves])

    return begin


@pytest.fixture
def win(begin):
    return lambda player, **order: begin(player, None, **order)


def hint(player, view):
    assert player.post(f"/api/games/{view['id']}/hint/").status_code == 200


def daily(player):
    return player.get(f"/api/daily/{DAY}/").json()


@pytest.mark.parametrize("winner_is_guest", [True, False])
def test_a_stray_move_on_another_device_takes_no_win_away(new_script, begin, win, winner_is_guest):
    desktop, phone = new_script(), new_script()
    begin(desktop, deal="3")
    win(phone, deal="2")
    won, before = win(phone, deal="3"), phone.record()
    phone.join(desktop) if winner_is_guest else desktop.join(phone)
    after = desktop.record()
    assert (after["played"], after["won"], after["streak"]) == (2, 2, {"current": 2, "best": 2})
    assert after["best_moves"] == after["unassisted"]["best_moves"] == before["best_moves"]
    assert (phone.read(won)["repeat"], phone.read(won)["other_moves"]) == (False, 1)


@pytest.mark.parametrize("help_came_first", [True, False])
def test_help_on_another_device_counts_if_it_came_before_the_win(new_script, begin, win, clock, help_came_first):
    desktop, phone = new_script(), new_script()
    other = begin(desktop, deal="3")
    if help_came_first:
        hint(desktop, other)
    won = win(phone, deal="3")
    clock.advance(minutes=1)
    hint(desktop, desktop.play(other, WINNING_LINE[1:2]))
    phone.join(desktop)
    assert (phone.read(won)["assisted"], phone.read(won)["other_moves"]) == (help_came_first, 0)


@pytest.mark.usefixtures("pooled_deal")
def test_a_win_that_a_join_moves_to_another_level_has_bests_there(new_script, begin, clock):
    desktop, phone = new_script(), new_script()
    copy = reserve(phone, "normal")
    begin(desktop, deal="3")
    clock.advance(minutes=1)
    send(phone, run(copy, WINNING_LINE))
    phone.join(desktop)
    levels = phone.record()["levels"]
    assert (levels["classic"]["won"], levels["classic"]["best_moves"]) == (1, WINNING_MOVES + 1)
    assert (levels["normal"]["won"], levels["normal"]["best_moves"]) == (0, None)


def test_after_a_join_the_daily_opens_on_the_game_with_moves(new_script, begin):
    desktop, phone = new_script(), new_script()
    played = begin(phone, 5, daily=DAY)
    begin(desktop, 0, daily=DAY)
    begin(desktop, deal="2")
    phone.join(desktop)
    assert desktop.start(daily=DAY)["id"] == played["id"]


@pytest.mark.parametrize("moves_in_second", [0, 2, None])
def test_hints_in_a_second_game_mark_the_result(script, begin, moves_in_second):
    first = begin(script, deal="3")
    circle, second = found(script, game=first["id"]), begin(script, 0, deal="3")
    hint(script, second)
    script.play(second, WINNING_LINE[:moves_in_second])
    assert script.play(first, WINNING_LINE[1:])["assisted"]
    assert standings(script, circle, "status", "assisted") == [("Ada", "won", True)]
    assert (script.record()["won"], script.record()["unassisted"]["won"]) == (1, 0)


def test_help_and_moves_after_the_first_win_change_nothing(script, begin, win):
    first, won = begin(script, deal="3"), win(script, deal="3")
    before = script.record()
    hint(script, first)
    assert script.play(first, WINNING_LINE[1:])["repeat"]
    assert script.read(won) == won
    assert script.record() == before


def test_a_challenger_who_won_at_the_second_try_has_won(script, begin, win):
    begin(script, 4, deal="3")
    circle = found(script, game=win(script, deal="3")["id"])
    assert standings(script, circle, "status", "place", "moves") == [("Ada", "won", 1, WINNING_MOVES + 4)]
    assert (script.record()["played"], script.record()["best_moves"]) == (1, WINNING_MOVES + 4)


def test_an_untouched_game_that_holds_a_result_is_not_cleaned_away(script, begin, clock):
    begin(script, deal="3")
    begin(script, 0, deal="3")
    clock.advance(days=40)
    clean_up()
    assert script.record()["played"] == 1


@pytest.mark.usefixtures("pooled_deal")
class TestTickets:
    def dealt_as(self, player, copy):
        (receipt,) = send(player, run(copy, WINNING_LINE))
        return tuple(receipt["game"][name] for name in ("status", "level", "source", "assisted"))

    def test_another_players_gives_only_a_chosen_deal(self, new_script):
        ada, bo, stranger = new_script(), new_script(), new_script()
        copy = reserve(ada, "normal")
        assert self.dealt_as(stranger, copy) == ("won", "classic", "chosen", False)
        assert self.dealt_as(ada, copy) == ("won", "normal", "dealt", False)
        won = ada.get("/api/games/").json()["results"][0]
        join(bo, circle := found(ada, game=won["id"]), "Bo")
        bo.post(f"{circle['path']}concessions/", {"game": won["id"]})
        assert self.dealt_as(bo, copy) == ("won", "classic", "chosen", True)

    def test_a_merged_players_still_works(self, new_script):
        first, second, third = new_script(), new_script(), new_script()
        copy = reserve(first, "normal")
        first.join(second)
        second.join(third)
        assert self.dealt_as(third, copy) == ("won", "normal", "dealt", False)

    def test_one_from_0_2_0_is_valid_for_the_first_player_who_brings_it(self, new_script):
        copy, owner = {"ticket": Signer(salt="ticket").sign("alaska.hard.dealt.3.1773200000000000")}, new_script()
        assert self.dealt_as(owner, copy) == ("won", "hard", "dealt", False)
        assert self.dealt_as(new_script(), copy) == ("won", "classic", "chosen", False)
        assert self.dealt_as(owner, copy) == ("won", "hard", "dealt", False)
        assert owner.get("/api/games/").json()["count"] == 1


@pytest.mark.parametrize(("days_later", "place", "streak"), [(0, 1, 1), (1, None, 1), (2, None, 0)])
def test_a_daily_ranks_on_its_day_and_keeps_the_streak_a_day_longer(script, begin, clock, days_later, place, streak):
    view = begin(script, daily=DAY)
    clock.advance(days=days_later)
    won, board = script.play(view, WINNING_LINE[1:]), daily(script)
    assert won["late"] == board["me"]["result"]["late"] == (place is None)
    assert board["me"]["result"]["place"] == place
    assert board["won"] == len(board["leaderboard"]) == (place is not None)
    assert board["me"]["days_won"]["best"] == streak
    assert script.record()["won"] == 1


def test_the_receipt_for_a_win_sent_after_midnight_says_that_it_is_late(script, client, clock):
    client.cookies["alaska_player"] = script.token
    copy = client.post("/api/seat/", {"order": {"daily": DAY}}, "application/json").json()["copy"]
    clock.advance(hours=15)
    assert send(script, run(copy, WINNING_LINE))[0]["game"]["late"]


@pytest.mark.parametrize("order", [{"daily": DAY}, {"deal": "3"}])
def test_a_late_win_has_no_place_in_a_circle_and_is_not_in_its_week(new_script, begin, win, clock, order):
    ada, bo = new_script(), new_script()
    ada.play(ada.act(begin(ada, daily=DAY), "undo"), WINNING_LINE)
    join(bo, circle := found(ada), "Bo")
    clock.advance(days=1)
    begin(bo, 0, daily=DAY)
    win(bo, **order)
    view = ada.get(circle["path"]).json()
    rows = [(row["nickname"], row["status"], row["place"], row["late"]) for row in view["yesterday"]["standings"]]
    assert rows == [("Ada", "won", 1, False), ("Bo", "won", None, True)]
    assert [(row["nickname"], row["won"]) for row in view["week"]] == [("Ada", 1), ("Bo", 0)]


def test_a_move_in_a_lost_game_raises_no_streak(script, begin, win):
    win(script, deal="2")
    lost = begin(script, deal="3")
    for deal in ("4", "6", "8"):
        win(script, deal=deal)
    script.play(lost, WINNING_LINE[1:2])
    assert script.record()["streak"] == {"current": 3, "best": 3}


@pytest.mark.parametrize(
    ("order", "run_of_wins"),
    [({"deal": "4"}, 0), ({"deal": "8"}, 1), ({"deal": "4", "variant": "yukon"}, 1), ({"daily": DAY}, 1)],
)
def test_only_a_new_deal_of_the_same_variant_ends_a_run_of_wins(script, begin, win, order, run_of_wins):
    win(script, deal="2")
    begin(script, deal="8")
    script.start(**order)
    assert script.record()["streak"] == {"current": run_of_wins, "best": 1}


def test_an_unfinished_daily_ends_no_run_and_a_won_one_adds_to_it(script, begin, win):
    win(script, deal="2")
    view = begin(script, daily=DAY)
    win(script, deal="4")
    script.play(view, WINNING_LINE[1:])
    assert script.record()["streak"] == {"current": 3, "best": 3}


def test_the_calendar_and_the_record_agree_on_a_daily_first_opened_by_number(script, client, begin, win, clock):
    clock.advance(days=1)
    begin(script, deal="3")
    win(script, daily=DAY)
    client.cookies["alaska_player"] = script.token
    assert client.get(f"/daily/{DAY}/").context["month"]["won"] == script.record()["won"] == 1


def test_a_deleted_nickname_leaves_the_name_of_an_unnamed_circle(new_script):
    ada, bo = new_script(), new_script()
    circle = found(ada)
    assert join(bo, circle, "Bo").json()["name"] == "Ada and friends"
    ada.patch(circle["path"], {"name": "Ada and friends"})  # The Rename form is filled in with this.
    ada.delete("/api/players/me/")
    assert bo.get(circle["path"]).json()["name"] == "Bo and friends"
    assert Circle.objects.get().name == ""


@pytest.mark.parametrize(("active_ms", "seconds"), [(0, None), (300, None), (1000, len(WINNING_LINE) - 1)])
def test_a_time_that_nobody_could_achieve_is_no_public_best(script, clock, active_ms, seconds):
    view = script.start(deal="3")
    clock.advance(hours=1)
    for move in WINNING_LINE:
        view = script.act(view, move=move, active_ms=active_ms)
    figures = script.get("/api/deals/3/").json()
    assert figures["best_seconds"] == figures["unassisted"]["best_seconds"] == seconds
    assert figures["best_moves"] == WINNING_MOVES


@pytest.mark.usefixtures("pooled_deal")
@pytest.mark.parametrize(
    ("rules", "is_resumed"),
    [({}, True), ({"level": "hard"}, True), ({"level": "easy"}, False), ({"variant": "yukon"}, False)],
)
def test_opening_a_deal_resumes_its_game_at_any_level_with_the_same_rules(script, client, begin, rules, is_resumed):
    played = send(script, run(reserve(script, "normal"), WINNING_LINE[:2]))[0]["game"]
    begin(script, deal="2")
    client.cookies["alaska_player"] = script.token
    table = client.post("/api/seat/", {"order": {"deal": "3", **rules}}, "application/json").json()
    assert (table["copy"]["game"] == played, table["is_new"]) == (is_resumed, not is_resumed)
