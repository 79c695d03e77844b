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
from stats.selectors.streaks import Streak, streak_in

ABANDONED_AFTER = timedelta(days=1)
CHART_DAYS = 90  # The chart shows this many of the player's most recent days of play.

# Each game is encoded as one letter for its level, in upper case if it was won. The database can then return thousands
# of games as one short string, from which the streaks are computed.
_LETTERS = {
    (level, won): letter.upper() if won else letter
    for level, letter in zip(LEVELS, ascii_lowercase, strict=False)
    for won in (False, True)
}


def _letter_in_sql(won: bool) -> str:
    cases = " ".join(f"WHEN '{level}' THEN '{_LETTERS[level, won]}'" for level in LEVELS)
    return f"CASE level {cases} END"


# This is raw SQL because building the expression with the ORM would add half to the query's time.
_LETTER = RawSQL(f"CASE WHEN won_at IS NULL THEN {_letter_in_sql(won=False)} ELSE {_letter_in_sql(won=True)} END", ())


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
    letters, unsettled = _in_order_of_ending(player_id, variant)
    wins = PlayerWin.objects.filter(player_id=player_id, variant=variant).values_list("level", "assisted")
    sums = wins.annotate(Count("game_id"), Min("milliseconds"), Sum("milliseconds"), Min("moves"), Sum("moves"))
    groups = [*map(_LevelWins._make, sums)]

    def figures(*levels: str) -> Figures:
        chosen, results = [each for each in groups if each.level in levels], _results(letters, levels)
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
    """Returns the games' letters in order of last action, split into those that count towards streaks and the rest.

    An unfinished game does not break a streak until it is abandoned or a later game is won.
    """
    games = Game.objects.filter(player_id=player_id, variant=variant, repeat=False, day__isnull=False)
    letters = sql.joined(games.filter(left_at__isnull=False).order_by("left_at", "pk").values(text=_LETTER))
    since, recent = timezone.now() - ABANDONED_AFTER, 0
    for pk, acted_at, letter in games.filter(left_at=None).values_list("pk", "acted_at", _LETTER):
        at = len(letters) - games.filter(Q(left_at__gt=acted_at) | Q(pk__gt=pk), left_at__gte=acted_at).count()
        letters, recent = letters[:at] + letter + letters[at:], recent + (acted_at >= since)
    if letters[-1:].islower():
        recent += games.filter(left_at__gte=since).count()
    settled = max(len(letters.rstrip(ascii_lowercase)), len(letters) - recent)
    return letters[:settled], letters[settled:]


def _results(letters: str, levels: Collection[str]) -> str:
    """Returns "1" for each win and "0" for each other game, keeping only the games at these levels."""
    return letters.translate(
        {ord(letter): "01"[won] if level in levels else None for (level, won), letter in _LETTERS.items()}
    )


def _wins(groups: list[_LevelWins]) -> Wins:
    won = sum(each.won for each in groups)
    return {
        "won": won,
        "best_seconds": min(each.least_milliseconds for each in groups) // 1000 if won else None,
        "average_seconds": sum(each.milliseconds for each in groups) // won // 1000 if won else None,
        "best_moves": min(each.least_moves for each in groups) if won else None,
        "average_moves": round(sum(each.moves for each in groups) / won) if won else None,
    }
