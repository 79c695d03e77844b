"""What a game, and a player's days of play, add to the tallies. Keeping up and recounting both go by this alone."""

from collections.abc import Collection, Iterator, Mapping
from datetime import date, datetime, timedelta
from operator import itemgetter
from typing import Any, NamedTuple

from games.engine.levels import LEVELS
from games.store.batch import COLUMNS, Row
from stats.models import (
    Cohort,
    DailySpread,
    DailyTotals,
    DayTotals,
    DealSpread,
    DealTotals,
    Entry,
    PlayerDay,
    Tally,
    Unfinished,
    Visits,
)

from .buckets import MINUTES, MOVES, TURNED

Key = tuple[Any, ...]
Share = tuple[type[Tally], Key, Mapping[str, int]]


class Facts(NamedTuple):
    """All that a game's shares can depend on. Most moves leave it as it was, and so need no counting."""

    id: int
    player_id: int
    variant: str
    level: str
    source: str
    deal: str
    daily: date | None
    day: date | None
    repeat: bool
    assisted: bool
    ranked: bool
    hidden: bool
    turned: int
    hour: int  # of the last action
    score: tuple[int, int] | None  # a win's moves and milliseconds


_copied = itemgetter(*(name for name in Facts._fields if name in COLUMNS))


def facts_of(row: Row) -> Facts:
    score = (row["moves"], row["milliseconds"]) if row["won_at"] else None
    return Facts(*_copied(row), hour=hour_of(row["acted_at"]), score=score)  # type: ignore[misc]


def hour_of(moment: datetime) -> int:
    return int(moment.timestamp()) // 3600


def shares_of_game(game: Facts) -> Iterator[Share]:
    if game.day is None:
        return
    won, first = int(game.score is not None), int(not game.repeat)
    yield PlayerDay, (game.player_id, game.day, game.variant), {"games": 1, "played": first, "won": won * first}
    if game.repeat:
        return
    moves, milliseconds = game.score or (0, 0)
    result, seconds = {"played": 1, "won": won}, milliseconds // 1000
    cell = (game.variant, game.day, game.level, game.source, game.assisted)
    deal = (game.deal, game.variant, LEVELS[game.level].any_card)
    yield DealTotals, deal, result
    if won:
        buckets = {MINUTES.column_for(seconds // 60): 1, MOVES.column_for(moves): 1}
        yield DayTotals, cell, {**result, **buckets, "moves": moves, "milliseconds": milliseconds}
        yield DealSpread, (*deal, False, moves, game.assisted), {"wins": 1}
        yield DealSpread, (*deal, True, seconds, game.assisted), {"wins": 1}
    else:
        progress = {TURNED.column_for(game.turned): 1}
        yield DayTotals, cell, {**result, **progress}
        yield Unfinished, (game.hour, *cell), {"games": 1, **progress}
    if game.daily == game.day:
        yield DailyTotals, (game.daily,), result
    if game.ranked:
        yield Entry, (game.daily, game.hidden, game.assisted, moves, game.id, game.player_id, seconds), {"wins": 1}
        if not game.hidden:
            yield DailySpread, (game.daily, game.assisted, moves), {"wins": 1}


def shares_of_days(days: Collection[date]) -> Iterator[Share]:
    ordered = sorted(days)
    for previous, day in zip([date.min, *ordered], ordered, strict=False):
        yield Visits, (day, previous), {"players": 1}
    for first in ordered[:1]:
        returns = {f"after_{gap}": int(first + timedelta(days=gap) in days) for gap in (1, 7)}
        yield Cohort, (first,), {"players": 1, **returns}
