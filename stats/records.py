"""A player's record in one variant. Repeats are left out."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple, TypedDict

from django.db.models import Case, Count, Min, Q, QuerySet, Sum, When
from django.utils import timezone

from games.engine.levels import LEVELS
from games.models import Game
from games.players.names import name_of
from stats.models import PlayerDay
from stats.streaks import Streak, streak_of

ABANDONED_AFTER = timedelta(days=1)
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
    results = _in_order_of_ending(games)
    settled = _settled(results, games)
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
            "streak": streak_of([won == 1 for level, won in settled if level in levels]),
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


def _in_order_of_ending(games: QuerySet[Game]) -> list[tuple[str, int]]:
    """Each game's level and whether it was won, by its last action."""
    # An integer, as Django's conversion of each boolean would take most of the time.
    results = games.values_list("level", Case(When(won_at=None, then=0), default=1))
    ended = list(results.filter(left_at__isnull=False).order_by("left_at", "pk"))
    for held in games.filter(left_at=None):
        later = games.filter(Q(left_at__gt=held.acted_at) | Q(left_at=held.acted_at, pk__gt=held.pk)).count()
        ended.insert(len(ended) - later, (held.level, int(held.won_at is not None)))
    return ended


def _settled(results: list[tuple[str, int]], games: QuerySet[Game]) -> list[tuple[str, int]]:
    """An unfinished game breaks no run until it is abandoned, or a later game is won."""
    since = timezone.now() - ABANDONED_AFTER
    lately = games.filter(left_at__gte=since).count() + games.filter(left_at=None, acted_at__gte=since).count()
    end = len(results)
    while end > len(results) - lately and not results[end - 1][1]:
        end -= 1
    return results[:end]


def _wins(groups: list[_LevelWins]) -> Wins:
    won = sum(each.won for each in groups)
    return {
        "won": won,
        "best_seconds": min(each.least_milliseconds for each in groups) // 1000 if won else None,
        "average_seconds": sum(each.milliseconds for each in groups) // won // 1000 if won else None,
        "best_moves": min(each.least_moves for each in groups) if won else None,
        "average_moves": round(sum(each.moves for each in groups) / won) if won else None,
    }
