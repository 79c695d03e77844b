"""A player's record in one variant. Repeats are left out."""

from collections.abc import Collection
from datetime import timedelta
from string import ascii_lowercase
from typing import NamedTuple, TypedDict

from django.db.models import Count, Min, Q, Sum
from django.db.models.expressions import RawSQL
from django.utils import timezone

from games.engine.levels import LEVELS
from games.models import Game
from games.players.names import name_of
from games.store import sql
from stats.models import PlayerDay, PlayerWin
from stats.streaks import Streak, streak_in

ABANDONED_AFTER = timedelta(days=1)
CHART_DAYS = 90  # the latest on which they played

# A game's mark is its level's letter, in capitals if it was won. Thousands of games then come as one short string.
_MARKS = {
    (level, won): letter.upper() if won else letter
    for level, letter in zip(LEVELS, ascii_lowercase, strict=False)
    for won in (False, True)
}


def _mark_in_sql(won: bool) -> str:
    cases = " ".join(f"WHEN '{level}' THEN '{_MARKS[level, won]}'" for level in LEVELS)
    return f"CASE level {cases} END"


# SQL, because the ORM takes half as long to write it as the database takes to run it 10,000 times.
_MARK = RawSQL(f"CASE WHEN won_at IS NULL THEN {_mark_in_sql(won=False)} ELSE {_mark_in_sql(won=True)} END", ())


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
    marks, unsettled = _in_order_of_ending(player_id, variant)
    wins = PlayerWin.objects.filter(player_id=player_id, variant=variant).values_list("level", "assisted")
    sums = wins.annotate(Count("game_id"), Min("milliseconds"), Sum("milliseconds"), Min("moves"), Sum("moves"))
    groups = [*map(_LevelWins._make, sums)]

    def figures(*levels: str) -> Figures:
        chosen, results = [each for each in groups if each.level in levels], _results(marks, levels)
        all_wins, played = _wins(chosen), len(results) + len(_results(unsettled, levels))
        return {
            "played": played,
            **all_wins,
            "win_rate": all_wins["won"] / played if played else None,
            "streak": streak_in(results),
            "unassisted": _wins([each for each in chosen if not each.assisted]),
        }

    days = PlayerDay.objects.filter(player_id=player_id, variant=variant, played__gt=0).order_by("-day")
    latest = reversed(days.values_list("day", "played", "won")[:CHART_DAYS])
    return {
        **figures(*LEVELS),
        "name": name_of(player_id),
        "variant": variant,
        "levels": {level: figures(level) for level in LEVELS},
        "days": [{"date": day.isoformat(), "played": played, "won": won} for day, played, won in latest],
    }


def _in_order_of_ending(player_id: int, variant: str) -> tuple[str, str]:
    """The games' marks, by their last action: those that are settled, and the rest.

    An unfinished game breaks no run until it is abandoned, or a later game is won.
    """
    games = Game.objects.filter(player_id=player_id, variant=variant, repeat=False, day__isnull=False)
    marks = sql.joined(games.filter(left_at__isnull=False).order_by("left_at", "pk").values(text=_MARK))
    since, lately = timezone.now() - ABANDONED_AFTER, 0
    for pk, acted_at, mark in games.filter(left_at=None).values_list("pk", "acted_at", _MARK):
        at = len(marks) - games.filter(Q(left_at__gt=acted_at) | Q(pk__gt=pk), left_at__gte=acted_at).count()
        marks, lately = marks[:at] + mark + marks[at:], lately + (acted_at >= since)
    if marks[-1:].islower():
        lately += games.filter(left_at__gte=since).count()
    settled = max(len(marks.rstrip(ascii_lowercase)), len(marks) - lately)
    return marks[:settled], marks[settled:]


def _results(marks: str, levels: Collection[str]) -> str:
    """Of the games at these levels, 1 for each win and 0 for the others."""
    return marks.translate({ord(mark): "01"[won] if level in levels else None for (level, won), mark in _MARKS.items()})


def _wins(groups: list[_LevelWins]) -> Wins:
    won = sum(each.won for each in groups)
    return {
        "won": won,
        "best_seconds": min(each.least_milliseconds for each in groups) // 1000 if won else None,
        "average_seconds": sum(each.milliseconds for each in groups) // won // 1000 if won else None,
        "best_moves": min(each.least_moves for each in groups) if won else None,
        "average_moves": round(sum(each.moves for each in groups) / won) if won else None,
    }
