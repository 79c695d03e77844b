"""A player's record in one variant. Repeats are left out."""

from datetime import timedelta
from typing import NamedTuple, TypedDict

from django.db.models import Case, IntegerField, When
from django.db.models.functions import Cast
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


class _Row(NamedTuple):
    level: str
    won: int
    assisted: int
    moves: int
    milliseconds: int


def record_of(player_id: int, variant: str) -> Record:
    games = Game.objects.filter(player_id=player_id, variant=variant, repeat=False, day__isnull=False).order_by("pk")
    # Integers, as Django's conversion of each boolean and date would take most of the time.
    won, assisted = Case(When(won_at=None, then=0), default=1), Cast("assisted", IntegerField())
    rows = [*map(_Row._make, games.values_list("level", won, assisted, "moves", "milliseconds"))]
    last = games.values_list("won_at", "acted_at").last()
    in_play = rows[-1] if rows and last and not last[0] and timezone.now() - last[1] <= timedelta(days=1) else None
    days = PlayerDay.objects.filter(player_id=player_id, variant=variant, played__gt=0).order_by("-day")[:CHART_DAYS]
    return {
        **_figures(rows, in_play),
        "name": name_of(player_id),
        "variant": variant,
        "levels": {level: _figures([row for row in rows if row.level == level], in_play) for level in LEVELS},
        "days": [{"date": day.day.isoformat(), "played": day.played, "won": day.won} for day in reversed(days)],
    }


def _figures(rows: list[_Row], in_play: _Row | None) -> Figures:
    """The newest game breaks no streak while it is still in play."""
    wins = [row for row in rows if row.won]
    return {
        "played": len(rows),
        **_wins(wins),
        "win_rate": len(wins) / len(rows) if rows else None,
        "streak": streak_of([bool(row.won) for row in rows if row is not in_play]),
        "unassisted": _wins([row for row in wins if not row.assisted]),
    }


def _wins(wins: list[_Row]) -> Wins:
    times, moves = [row.milliseconds for row in wins], [row.moves for row in wins]
    return {
        "won": len(wins),
        "best_seconds": min(times) // 1000 if wins else None,
        "average_seconds": sum(times) // len(wins) // 1000 if wins else None,
        "best_moves": min(moves, default=None),
        "average_moves": round(sum(moves) / len(wins)) if wins else None,
    }
