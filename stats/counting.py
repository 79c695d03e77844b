"""What a game, and a player's days of play, add to the tallies. Keeping up and recounting both go by this alone."""

from collections.abc import Collection, Iterator
from datetime import date, datetime, timedelta

from games.changes import Facts
from games.models import Level

from .buckets import MINUTES, MOVES, TURNED
from .models import (
    Cohort,
    DailySpread,
    DailyTotals,
    DayTotals,
    DealSpread,
    DealTotals,
    Entry,
    PlayerDay,
    Unfinished,
    Visits,
)
from .sums import Share


def hour_of(moment: datetime) -> int:
    return int(moment.timestamp()) // 3600


def shares_of_game(game: Facts) -> Iterator[Share]:
    if game.day is None:
        return
    won, first = int(game.won_at is not None), int(not game.repeat)
    yield PlayerDay, (game.player_id, game.day, game.variant), {"games": 1, "played": first, "won": won * first}
    if game.repeat:
        return
    result, seconds = {"played": 1, "won": won}, game.milliseconds // 1000
    cell = (game.variant, game.day, game.level, game.source, game.assisted)
    deal = (game.deal, game.variant, game.level == Level.EASY)
    yield DealTotals, deal, result
    if won:
        buckets = {MINUTES.column_for(seconds // 60): 1, MOVES.column_for(game.moves): 1}
        yield DayTotals, cell, {**result, **buckets, "moves": game.moves, "milliseconds": game.milliseconds}
        yield DealSpread, (*deal, False, game.moves), {"wins": 1}
        yield DealSpread, (*deal, True, seconds), {"wins": 1}
    else:
        progress = {TURNED.column_for(game.turned): 1}
        yield DayTotals, cell, {**result, **progress}
        yield Unfinished, (hour_of(game.acted_at), *cell), {"games": 1, **progress}
    if game.daily == game.day:
        yield DailyTotals, (game.daily,), result
    if game.ranked:
        yield Entry, (game.daily, game.hidden, game.assisted, game.moves, game.id, game.player_id, seconds), {"wins": 1}
        if not game.hidden:
            yield DailySpread, (game.daily, game.assisted, game.moves), {"wins": 1}


def is_routine(before: Facts, after: Facts) -> bool:
    """A quick way to see that a change alters no share, as is true of most moves."""
    return (
        not after.won_at
        and before[:_STEADY] == after[:_STEADY]
        and before.day == after.day
        and hour_of(before.acted_at) == hour_of(after.acted_at)
    )


_STEADY = Facts._fields.index("moves")


def shares_of_days(days: Collection[date]) -> Iterator[Share]:
    ordered = sorted(days)
    for previous, day in zip([date.min, *ordered], ordered, strict=False):
        yield Visits, (day, previous), {"players": 1}
    for first in ordered[:1]:
        returns = {f"after_{gap}": int(first + timedelta(days=gap) in days) for gap in (1, 7)}
        yield Cohort, (first,), {"players": 1, **returns}
