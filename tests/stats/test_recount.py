import random
import threading

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command
from django.db import connection

from games.models import Game, SavedReview
from games.services import assessments
from games.services.moderation import set_hidden
from games.store import guard
from stats.models import TALLIES, DayTotals, DealTotals, Visits
from stats.tallies import recount
from tests.lines import WINNING_LINE
from tests.players import action


def tallies():
    return [sorted(table.objects.values_list(*table.KEY, *table.SUMS)) for table in TALLIES]


def at_random(generator, players, games, new_script, clock):
    player = generator.choice(players)
    views = [view for view in map(player.read, games[-8:]) if view.get("status") == "playing"]
    view, roll = generator.choice(views) if views else None, generator.random()
    if roll < 0.25 or not view:
        order = generator.choice([{"deal": "3"}, {"deal": "3", "level": "easy"}, {"daily": str(clock.now.date())}, {}])
        games.append(view := player.start(**order))
        player.submit(view, action(view, move=WINNING_LINE[0]))
    elif roll < 0.55:
        kind = generator.choice(["move", "move", "move", "undo", "redo", "restart", "rewind"])
        body = action(view, kind, move=generator.choice(view["legal"] or ["AS-F"]))
        for _ in range(generator.randint(1, 2)):
            player.submit(view, body)
    elif roll < 0.63 and (view["deal"] == "3" or view["daily"]):
        player.play(player.act(view, "restart") if view["can_undo"] else view, WINNING_LINE)
    elif roll < 0.7:
        player.post(f"/api/games/{view['id']}/hint/")
    elif roll < 0.85:
        clock.advance(hours=generator.choice([1, 20, 24, 144]))
    elif roll < 0.9:
        set_hidden(Game.objects.values_list("pk", flat=True), generator.random() < 0.5)
    elif roll < 0.96:
        player.join(generator.choice(players))
        players.append(new_script())
    else:
        player.delete("/api/players/me/")
        players[:] = [each for each in players if each.get("/api/games/").status_code == 200] + [new_script()]


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in (1, 2))])
def test_the_tallies_equal_a_recount_whatever_happens(new_script, clock, known_daily, monkeypatch, seed):
    monkeypatch.setattr(recount, "GAMES_PER_CHUNK", 5)
    generator, players, games = random.Random(seed), [new_script() for _ in range(3)], []
    for step in range(100):
        at_random(generator, players, games, new_script, clock)
        assert step % 10 or list(recount.corrections()) == []
    counted = Game.objects.filter(day__isnull=False, repeat=False)
    totals = players[0].get("/api/stats/").json()
    assert totals["played"] == counted.count()
    assert totals["won"] == counted.exclude(won_at=None).count()
    assert totals["players"] == Game.objects.exclude(day=None).values("player").distinct().count() > 0


def test_every_tally_is_rebuilt_from_nothing(script, clock, known_daily, monkeypatch):
    monkeypatch.setattr(recount, "_ROWS_PER_COMMIT", 1)
    script.play(script.start(daily=str(clock.now.date())), WINNING_LINE)
    script.play(script.start(deal="1"), ["4D-3D"])
    won = Game.objects.exclude(won_at=None).get()
    assessments.save(SavedReview(game=won, version=won.version, accuracy=70, assessment={}))
    right = tallies()
    with guard.disabled():
        for table in TALLIES:
            table.objects.all().delete()
    assert len(recount.recount(correct=True)) == len(TALLIES)
    assert tallies() == right


def test_check_finds_damage_and_a_rebuild_mends_it(script):
    script.win()
    script.play(script.start(deal="1"), ["4D-3D"])
    right = tallies()
    with guard.disabled():
        DayTotals.objects.update(won=7)
        Visits.objects.all().delete()
        DealTotals.objects.create(deal="999", variant="alaska", easy=False, played=1, won=0)
    for _ in range(2):
        with pytest.raises(CommandError, match="1 in DealTotals, 1 in DayTotals, 1 in Visits"):
            call_command("rebuild_stats", "--check")
    call_command("rebuild_stats")
    assert tallies() == right


def test_play_during_a_recount_is_neither_blocked_nor_taken_for_damage(script):
    script.play(script.start(deal="1"), ["4D-3D"])

    def play_meanwhile(games):
        thread = threading.Thread(target=lambda: (script.win(), connection.close()))
        thread.start()
        thread.join()

    assert list(recount.corrections(play_meanwhile)) == []
    assert script.record()["won"] == 1


def test_a_recount_takes_the_last_moment_of_an_hour_as_that_hour(script, clock):
    clock.advance(seconds=3600 - clock.now.timestamp() % 3600 - 0.0001)
    script.play(script.start(deal="1"), ["4D-3D"])
    assert Game.objects.get().acted_at.microsecond > 999_500
    assert list(recount.corrections()) == []


def test_a_rebuild_that_cannot_store_says_so(script, monkeypatch):
    script.win()
    with guard.disabled():
        Visits.objects.all().delete()
    monkeypatch.setattr(recount, "store", lambda table, rows: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        recount.recount(correct=True)


def test_simulated_games_are_real_play_and_are_called_simulated(client, database):
    call_command("simulate", "--games", "25", "--days", "2")
    totals = client.get("/api/stats/").json()
    assert totals["simulated"] is True
    assert Game.objects.count() == 25
    assert totals["won"] > 0
    assert all(game.log.count() == game.version for game in Game.objects.all())
    call_command("rebuild_stats", "--check")
    client.force_login(User.objects.create_user("operator", is_staff=True))
    assert all("Simulated data" in client.get(path).text for path in ("/admin/dashboard/", "/admin/games/game/"))


def test_simulation_refuses_a_site_with_real_games(script):
    script.play(script.start(deal="1"), ["4D-3D"])
    with pytest.raises(CommandError, match="has real games"):
        call_command("simulate")
    assert Game.objects.count() == 1
