from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest
from django.db import connection
from django.utils import timezone

from games.engine.levels import DAILY_BANDS
from games.models import Daily, Game
from games.services import daily as daily_service
from tests.lines import WINNING_LINE, WINNING_MOVES, winning_line
from tests.players import action
from tests.server import Server, hear

TODAY = "2026-03-11"
pytestmark = pytest.mark.usefixtures("clock")


def enter(script, day=TODAY, detours=0, hint=False, line=WINNING_LINE):
    view = script.start(daily=day)
    for _ in range(detours):
        view = script.act(script.act(view, move=line[0]), "undo")
    if hint:
        script.post(f"/api/games/{view['id']}/hint/")
    return script.play(view, line)


def board(script, day=TODAY):
    return script.get(f"/api/daily/{day}/").json()


def test_everyone_gets_one_game_of_the_same_winnable_deal(new_script):
    one, two = new_script(), new_script()
    first, again = (one.post("/api/games/", {"daily": typed}) for typed in (TODAY, " 2026/3/11 "))
    assert first.status_code == 201
    assert again.status_code == 200
    assert first.json() == again.json()
    assert two.start(daily=TODAY)["columns"] == first.json()["columns"]
    assert one.finish(first.json())["status"] == "won"
    assert one.start(daily=TODAY)["status"] == "won"


def test_processes_that_make_a_daily_at_once_end_with_one_deal(database):
    def make(_):
        try:
            return daily_service._make(date(2026, 3, 9)).deal
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(make, range(3))) == {Daily.objects.get().deal}


def test_the_week_gets_harder(script):
    for day in ("2026-03-02", "2026-03-05", "2026-03-08"):
        script.start(daily=day)
    monday, thursday, sunday = Daily.objects.order_by("date")
    assert monday.predicted > thursday.predicted > sunday.predicted
    assert sorted(DAILY_BANDS, key=lambda each: each[1], reverse=True) == list(DAILY_BANDS)


def test_the_number_is_secret_everywhere_until_the_day_closes(script, client, clock):
    view = script.start(daily=TODAY)
    script.act(view, move=view["legal"][0])
    secret, game = Daily.objects.get().deal, f"games/{view['id']}"
    client.cookies["alaska_player"] = script.token
    pages = ["/", "/daily/", f"/daily/{TODAY}/play/", "/stats/", f"/{game}/", f"/{game}/replay/"]
    reads = ["games", game, f"{game}/log", f"{game}/replay", "daily", "stats/me", "players/me/export"]
    replies = [client.get(path) for path in pages + [f"/api/{path}/" for path in reads]]
    replies += [script.post(f"/api/{game}/{name}/") for name in ("hint", "review")]
    assert {reply.status_code for reply in replies} == {200}
    replies.append(script.submit(view, action(view, move="AS-2H")))
    assert len(secret) == 20
    assert not any(secret.encode() in reply.getvalue() for reply in replies)
    clock.advance(days=1)
    assert script.read(view)["deal"] == board(script)["deal"] == secret


@pytest.mark.parametrize(
    ("day", "status"), [("2026-03-12", 404), ("1999-01-01", 404), ("03/04/2026", 400), ("2026-02-30", 400)]
)
def test_only_the_servers_clock_says_which_days_exist(script, day, status):
    assert script.post("/api/games/", {"daily": day}).status_code == status
    assert script.get(f"/api/daily/{day.replace('/', '.')}/").status_code == status
    assert not Daily.objects.exists()


def test_unassisted_wins_come_first_then_fewest_moves_and_ties_share(new_script, known_daily):
    helped, slow, tied, also_tied, trying = (new_script() for _ in range(5))
    enter(helped, hint=True)
    enter(slow, detours=2)
    enter(tied)
    enter(also_tied)
    enter(trying, line=WINNING_LINE[:1])
    seen = board(slow)
    places = [(row["place"], row["moves"] - WINNING_MOVES, row["assisted"]) for row in seen["leaderboard"]]
    assert places == [(1, 0, False), (1, 0, False), (3, 2, False), (4, 0, True)]
    assert seen["played"] == 5
    assert seen["won"] == 4
    assert seen["leaderboard"][2]["name"] == seen["me"]["name"]
    assert seen["me"]["result"]["place"] == 3
    assert seen["me"]["result"]["percentile"] == 60
    assert board(trying)["me"]["result"]["place"] is None


def test_no_score_can_be_sent_only_moves(script, known_daily):
    view = script.start(daily=TODAY)
    assert script.submit(view, action(view, move=WINNING_LINE[0], moves=1, status="won")).status_code == 400
    assert script.post("/api/daily/", {"moves": 1}).status_code == 405
    assert script.post("/api/games/", {"daily": TODAY, "deal": "5"}).status_code == 400
    assert board(script)["played"] == 0


def test_a_game_finished_after_midnight_keeps_its_day_and_the_new_daily_opens(script, clock, known_daily):
    view = enter(script, line=WINNING_LINE[:-1])
    clock.advance(hours=15)
    script.play(view, WINNING_LINE[-1:])
    yesterday, today = board(script), script.get("/api/daily/").json()
    assert yesterday["played"] == 1
    assert yesterday["won"] == 0
    assert yesterday["leaderboard"] == []
    assert yesterday["open"] is False
    assert today["date"] == "2026-03-12"
    assert today["played"] == 0
    assert today["me"]["days_won"]["current"] == 1
    assert script.post("/api/games/", {"daily": "2026-03-12"}).status_code == 201


def test_a_past_daily_is_playable_but_unranked(script, known_daily):
    assert enter(script, "2026-03-10")["status"] == "won"
    seen = board(script, "2026-03-10")
    assert seen["leaderboard"] == []
    assert seen["me"]["days_played"]["best"] == 0
    assert script.record()["won"] == 1


def test_190_days_in_a_row_across_clock_changes_and_new_year(script, clock, settings, monkeypatch):
    settings.TIME_ZONE, numbers = "Pacific/Auckland", iter(range(1, 300))
    monkeypatch.setattr(daily_service, "graded_deal", lambda rules, band, digits: (next(numbers), 0.25))
    for offset in range(191):  # 27 September and 4 April are the clock changes
        day = date(2026, 9, 27) + timedelta(days=offset)
        late_or_early = (23, 59) if offset % 2 else (0, 1)
        clock.now = timezone.make_aware(datetime(day.year, day.month, day.day, *late_or_early)).astimezone(UTC)
        if offset < 190:
            view = script.start(daily=str(day))
            script.act(view, move=view["legal"][0])
    assert script.get("/api/daily/").json()["me"]["days_played"] == {"current": 190, "best": 190}
    clock.advance(days=1)
    assert script.get("/api/daily/").json()["me"]["days_played"] == {"current": 0, "best": 190}
    assert Game.objects.count() == 190


def test_the_sites_time_zone_sets_the_day_and_the_socket_follows_play(tmp_path):
    with Server(tmp_path, ALASKA_TIME_ZONE="Pacific/Auckland") as site, site.socket("/ws/daily/") as socket:
        daily = hear(socket)["daily"]
        assert daily["date"] == str(datetime.now(ZoneInfo("Pacific/Auckland")).date())
        assert "T00:00:00+1" in daily["closes_at"]
        player = site.script()
        view = player.start(daily=daily["date"])
        player.act(view, move=view["legal"][0])
        assert daily["played"] == 0
        assert hear(socket)["daily"]["played"] == 1


@pytest.mark.slow
def test_winning_every_daily_of_a_month_earns_its_badge(script, client, monkeypatch):
    numbers = (number for number in count(1) if winning_line({"deal": number, "variant": "alaska", "level": "hard"}))
    monkeypatch.setattr(daily_service, "graded_deal", lambda rules, band, digits: (next(numbers), 0.25))
    client.cookies["alaska_player"] = script.token
    for day in range(1, 29):
        assert "You won every daily" not in client.get("/daily/2026-02-10/").text
        script.finish(script.start(daily=f"2026-02-{day}"))
    assert "You won every daily challenge in February" in client.get("/daily/2026-02-10/").text
    assert "You won every daily" not in client.get("/daily/").text
    assert 'Your badges: <a href="/daily/2026-02-01/#calendar">February 2026' in client.get("/daily/").text
