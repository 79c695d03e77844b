"""A player's record in one variant. It counts results, so each deal counts once."""

from typing import TypedDict

from games.engine.levels import LEVELS
from games.models import PersonalBest
from games.players.names import name_of
from games.players.personal_bests import ALL_LEVELS
from stats.models import PlayerDay, PlayerTotals
from stats.selectors.streaks import Streak

CHART_DAYS = 90  # The chart shows this many of the player's most recent days of play.


class Wins(TypedDict):
    won: int
    best_seconds: int | None
    average_seconds: int | None
    best_moves: int | None
    average_moves: int | None


class Figures(Wins):
    played: int
    win_rate: float | None
    streak: Streak
    unassisted: Wins


class Day(TypedDict):
    date: str
    played: int
    won: int


class Record(Figures):
    name: str
    variant: str
    levels: dict[str, Figures]
    days: list[Day]


def record_of(player_id: int, variant: str) -> Record:
    totals = list(PlayerTotals.objects.filter(player_id=player_id, variant=variant))
    bests = {each.level: each for each in PersonalBest.objects.filter(player_id=player_id, variant=variant)}

    def figures(level: str) -> Figures:
        rows, best = [each for each in totals if level in (each.level, ALL_LEVELS)], bests.get(level, PersonalBest())
        wins, played = _wins(rows, best.moves, best.milliseconds), sum(each.played for each in rows)
        unassisted = [each for each in rows if not each.assisted]
        return {
            "played": played,
            **wins,
            "win_rate": wins["won"] / played if played else None,
            "streak": {"current": best.streak, "best": best.best_streak},
            "unassisted": _wins(unassisted, best.unassisted_moves, best.unassisted_milliseconds),
        }

    days = PlayerDay.objects.filter(player_id=player_id, variant=variant, played__gt=0).order_by("-day")
    latest = reversed(days.values_list("day", "played", "won")[:CHART_DAYS])
    return {
        **figures(ALL_LEVELS),
        "name": name_of(player_id),
        "variant": variant,
        "levels": {level: figures(level) for level in LEVELS},
        "days": [{"date": day.isoformat(), "played": played, "won": won} for day, played, won in latest],
    }


def _wins(rows: list[PlayerTotals], best_moves: int | None, best_milliseconds: int | None) -> Wins:
    won = sum(each.won for each in rows)
    return {
        "won": won,
        "best_seconds": best_milliseconds // 1000 if won and best_milliseconds is not None else None,
        "average_seconds": sum(each.milliseconds for each in rows) // won // 1000 if won else None,
        "best_moves": best_moves if won else None,
        "average_moves": round(sum(each.moves for each in rows) / won) if won else None,
    }
