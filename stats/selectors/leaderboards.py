"""A daily challenge as everyone sees it, and one player's part in it."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from typing import TypedDict

from django.utils import timezone

from games.common.days import closes_at, level_on
from games.models import Daily, Game, Player
from games.players.names import name_of
from games.selectors.games import daily_game
from stats.models import MOVES, DailySpread, DailyTotals, Entry
from stats.selectors.streaks import Streak, streak_of_days

TOP = 20


class Score(TypedDict):
    assisted: bool
    moves: int
    wins: int
    place: int
    percentile: int  # The percentage of the day's players who did no better.


class Bucket(TypedDict):
    moves: str
    unassisted: int
    assisted: int


class Standing(TypedDict):
    place: int
    name: str
    assisted: bool
    moves: int
    seconds: int


class Leaderboard(TypedDict):
    date: str
    level: str
    deal: str | None
    open: bool
    closes_at: str
    played: int
    won: int
    leaderboard: list[Standing]
    spread: list[Score]
    buckets: list[Bucket]


class Result(TypedDict):
    game: str
    status: str
    assisted: bool
    moves: int
    seconds: int
    place: int | None
    percentile: int | None


class Mine(TypedDict):
    name: str
    result: Result | None
    days_played: Streak
    days_won: Streak


class OwnLeaderboard(Leaderboard):
    me: Mine | None


def leaderboard_of(day: date) -> Leaderboard:
    is_open = day >= timezone.localdate()
    totals = DailyTotals.objects.filter(date=day).first() or DailyTotals(played=0, won=0)
    spread = _spread(day, totals.played)
    # `__in`, because SQLite cannot use an index for Django's plain `NOT hidden`.
    top = list(Entry.objects.filter(date=day, hidden__in=[False]).order_by("assisted", "moves", "game_id")[:TOP])
    simulated = {player.pk for player in Player.objects.filter(pk__in=[e.player_id for e in top], simulated=True)}
    return {
        "date": day.isoformat(),
        "level": level_on(day),
        "deal": None if is_open else Daily.objects.filter(date=day).values_list("deal", flat=True).first(),
        "open": is_open,
        "closes_at": closes_at(day).isoformat(),
        "played": totals.played,
        "won": totals.won,
        "leaderboard": [
            {
                "place": spread[entry.assisted, entry.moves]["place"],
                "name": name_of(entry.player_id) + (" (simulated)" if entry.player_id in simulated else ""),
                "assisted": entry.assisted,
                "moves": entry.moves,
                "seconds": entry.seconds,
            }
            for entry in top
            # A win that was committed between the two queries has no place yet.
            if (entry.assisted, entry.moves) in spread
        ],
        "spread": list(spread.values()),
        "buckets": _buckets(spread.values()),
    }


def _spread(day: date, played: int) -> dict[tuple[bool, int], Score]:
    scores = DailySpread.objects.filter(date=day).order_by("assisted", "moves").values_list("assisted", "moves", "wins")
    spread, place = {}, 1
    for assisted, moves, wins in scores:
        percentile = 100 - 100 * (place - 1) // max(played, place)
        spread[assisted, moves] = Score(assisted=assisted, moves=moves, wins=wins, place=place, percentile=percentile)
        place += wins
    return spread


def _buckets(spread: Iterable[Score]) -> list[Bucket]:
    wins = Counter[tuple[str, bool]]()
    for score in spread:
        wins[MOVES.column_for(score["moves"]), score["assisted"]] += score["wins"]
    return [
        {"moves": label, "unassisted": wins[column, False], "assisted": wins[column, True]}
        for label, column in zip(MOVES.labels, MOVES.columns, strict=True)
    ]


def own_leaderboard(day: date, player_id: int | None) -> OwnLeaderboard:
    board = leaderboard_of(day)
    if player_id is None:
        return {**board, "me": None}
    game, today = daily_game(player_id, day), timezone.localdate()
    # A game belongs to its own day, even if it is finished after midnight.
    on_the_day = [(daily, won) for daily, began, won in dailies_of(player_id) if began == daily]
    me: Mine = {
        "name": name_of(player_id),
        "result": _result(board, game) if game else None,
        "days_played": streak_of_days({daily for daily, _ in on_the_day}, today),
        "days_won": streak_of_days({daily for daily, won in on_the_day if won}, today),
    }
    return {**board, "me": me}


def dailies_of(player_id: int) -> list[tuple[date, date, bool]]:
    """For each daily that the player has played: its date, the day they began it, and whether they won."""
    games = Game.objects.filter(player_id=player_id, daily__isnull=False).values_list("daily", "day", "won_at")
    return [(daily, began, won_at is not None) for daily, began, won_at in games if daily and began]


def _result(board: Leaderboard, game: Game) -> Result:
    ranked = game.ranked and not (game.hidden or game.repeat)
    mine = (each for each in board["spread"] if (each["assisted"], each["moves"]) == (game.assisted, game.moves))
    score = next(mine, None) if ranked else None
    return {
        "game": str(game.pk),
        "status": "won" if game.won_at else "playing",
        "assisted": game.assisted,
        "moves": game.moves,
        "seconds": game.seconds,
        "place": score["place"] if score else None,
        "percentile": score["percentile"] if score else None,
    }
