"""Keeps the tallies up to date, in the transaction that changes a game: its old shares out, its new ones in."""

from collections import defaultdict
from datetime import date
from typing import Any

from games import live
from games.changes import Change

from .counting import is_routine, shares_of_days, shares_of_game
from .models import DailySpread, DailyTotals, PlayerDay
from .sums import Sums


def daily_topic(day: date) -> str:
    return f"daily.{day}"


def keep_up(changes: list[Change], **signal: Any) -> None:
    sums = Sums()
    for before, after in changes:
        if not (after and is_routine(before, after)):
            sums.add(shares_of_game(before), -1)
            sums.add(shares_of_game(after) if after else ())
    if shares := list(sums):
        _count_visits(sums, [(key, amounts["games"]) for table, key, amounts in shares if table is PlayerDay])
        sums.store()
        dates = {key[0] for table, key, _ in shares if table in (DailyTotals, DailySpread)}
        live.announce((daily_topic(day), None) for day in dates)


def _count_visits(sums: Sums, changed: list[tuple[Any, int]]) -> None:
    """Whoever adds or removes a player's games holds that player's lock, so these reads are safe."""
    games: dict[int, dict[date, int]] = defaultdict(lambda: defaultdict(int))
    if not (players := {key[0] for key, amount in changed if amount}):
        return
    for player_id, day, count in PlayerDay.objects.filter(player_id__in=players).values_list(
        "player_id", "day", "games"
    ):
        games[player_id][day] += count
    before = {player_id: set(games[player_id]) for player_id in players}
    for (player_id, day, _), amount in changed:
        games[player_id][day] += amount
    for player_id in players:
        if (after := {day for day, count in games[player_id].items() if count}) != before[player_id]:
            sums.add(shares_of_days(before[player_id]), -1)
            sums.add(shares_of_days(after))
