"""Compares the tallies with a recount from the games, a part at a time, while people play."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from functools import partial
from itertools import islice
from typing import Any

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.models import Game
from games.store.batch import COLUMNS, Batch
from games.store.writer import writer
from stats.models import TALLIES, DealSpread, DealTotals, Entry, PlayerDay, RecountDue, Tally

from .apply import Sums
from .shares import Share, facts_of, shares_of_days, shares_of_game

_ROWS_AT_ONCE = 1000  # so that players' moves do not wait
GAMES_IN_A_PART = 20_000
# These grow with the games, so each is compared in ranges of its key. The rest are small enough to hold whole.
_LARGE: dict[str, tuple[type[Tally], ...]] = {"deal": (DealTotals, DealSpread), "player_id": (Entry, PlayerDay)}
_SMALL = [table for table in TALLIES if not any(table in tables for tables in _LARGE.values())]
PASSES = len(_LARGE)


def recount(correct: bool, advance: Callable[[int], None] = lambda games: None) -> Counter[str]:
    """Returns how many rows of each tally were wrong."""
    wrong, found = Counter[str](), corrections(advance)
    while shares := list(islice(found, _ROWS_AT_ONCE)):
        wrong.update(table.__name__ for table, _, _ in shares)
        if correct:
            writer.run(partial(_add, shares))
    return wrong


def _add(shares: list[Share], batch: Batch) -> None:
    sums = Sums()
    sums.add(shares)
    sums.store()


def recount_if_due(**signal: Any) -> None:
    """After the last migration, so that it counts by today's rules and tables whichever release the data is from."""
    migrations = MigrationExecutor(connection)
    if not migrations.migration_plan(migrations.loader.graph.leaf_nodes()) and RecountDue.objects.exists():
        print("Recounting the statistics for this release. People can play when it is done.", flush=True)
        recount(correct=True)
        writer.run(lambda batch: RecountDue.objects.all().delete())


def corrections(advance: Callable[[int], None] = lambda games: None) -> Iterator[Share]:
    """What must be added to the tallies to make them right.

    Games and tallies are read as of one moment. Later play only adds to both alike, so the corrections stay true.
    """
    small = Sums()
    with _one_moment():
        for field, tables in _LARGE.items():
            for part in _parts(field):
                large, days, games = Sums(), defaultdict[int, set[date]](set), 0
                rows = Game.objects.filter(**part).values(*(set(COLUMNS) - {"position", "line", "kept"}))
                for game in map(facts_of, rows.iterator()):
                    games, shares = games + 1, list(shares_of_game(game))
                    large.add(share for share in shares if share[0] in tables)
                    if field == "player_id" and game.day:
                        small.add(share for share in shares if share[0] in _SMALL)
                        days[game.player_id].add(game.day)
                for each in days.values():
                    small.add(shares_of_days(each))
                for table in tables:
                    large.add(_stored(table, part), -1)
                yield from large
                advance(games)
        for table in _SMALL:
            small.add(_stored(table, {}), -1)
    yield from small


@contextmanager
def _one_moment() -> Iterator[None]:
    with connection.cursor() as cursor, ExitStack() as ending:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN")  # not `atomic`, which would take the write lock
            ending.callback(cursor.execute, "ROLLBACK")
        else:
            ending.enter_context(transaction.atomic())
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield


def _parts(field: str) -> Iterator[dict[str, Any]]:
    """Filters that cover every value of the field, each with about the same number of games."""
    after: dict[str, Any] = {}
    values = Game.objects.order_by(field).values_list(field, flat=True)
    while ends := list(values.filter(**after)[GAMES_IN_A_PART : GAMES_IN_A_PART + 1]):
        yield {**after, f"{field}__lte": ends[0]}
        after = {f"{field}__gt": ends[0]}
    yield after


def _stored(table: type[Tally], part: dict[str, Any]) -> Iterator[Share]:
    width = len(table.KEY)
    for row in table._default_manager.filter(**part).values_list(*table.KEY, *table.SUMS).iterator():
        yield table, row[:width], dict(zip(table.SUMS, row[width:], strict=True))
