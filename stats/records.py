"""A player's record in one variant. Repeats are left out."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple, TypedDict

from django.db.models import Case, Count, Min, Sum, When
from django.utils import timezone

from games.engine.rules import LEVELS
from games.models import Game
from games.names import name_of

from .models import PlayerDay
from .streaks import Streak, streak_of

CHART_DAYS = 90  # the latest on which they played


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


class _LevelWins(NamedTuple):
    """The wins of one level, with help or without."""

    level: str
    assisted: bool
    won: int
    least_milliseconds: int
    milliseconds: int
    least_moves: int
    moves: int


def record_of(player_id: int, variant: str) -> Record:
    games = Game.objects.filter(player_id=player_id, variant=variant, repeat=False, day__isnull=False)
    # An integer, as Django's conversion of each boolean would take most of the time.
    results = list(games.order_by("pk").values_list("level", Case(When(won_at=None, then=0), default=1)))
    last = games.order_by("pk").values_list("won_at", "acted_at").last()
    # The newest game breaks no streak while it is still in play.
    settled = results[:-1] if last and not last[0] and timezone.now() - last[1] <= timedelta(days=1) else results
    wins = games.filter(won_at__isnull=False).values_list("level", "assisted")
    sums = wins.annotate(Count("pk"), Min("milliseconds"), Sum("milliseconds"), Min("moves"), Sum("moves"))
    groups, played = [*map(_LevelWins._make, sums)], Counter([level for level, _ in results])

    def figures(*levels: str) -> Figures:
        chosen, count = [each for each in groups if each.level in levels], sum(played[level] for level in levels)
        all_wins = _wins(chosen)
        return {
            "played": count,
            **all_wins,
            "win_rate": all_wins["won"] / count if count else None,
            "streak": streak_of([won for level, won in settled if level in levels]),
            "unassisted": _wins([each for each in chosen if not each.assisted]),
        }

    days = PlayerDay.objects.filter(player_id=player_id, variant=variant, played__gt=0).order_by("-day")[:CHART_DAYS]
    return {
        **figures(*LEVELS),
        "name": name_of(player_id),
        "variant": variant,
        "levels": {level: figures(level) for level in LEVELS},
        "days": [{"date": day.day.isoformat(), "played": day.played, "won": day.won} for day in reversed(days)],
    }


def _wins(groups: list[_LevelWins]) -> Wins:
    won = sum(each.won for each in groups)
    return {
        "won": won,
        "best_seconds": min(each.least_milliseconds for each in groups) // 1000 if won else None,
        "average_seconds": sum(each.milliseconds for each in groups) // won // 1000 if won else None,
        "best_moves": min(each.least_moves for each in groups) if won else None,
        "average_moves": round(sum(each.moves for each in groups) / won) if won else None,
    }
