"""Compares the tallies with a recount from the games, a part at a time, while people play."""

import os
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from datetime import date
from functools import partial
from itertools import chain, zip_longest
from operator import itemgetter
from typing import Any, NamedTuple

from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games.models import Game
from games.store import sql
from games.store.batch import Batch
from games.store.writer import writer
from stats.models import TALLIES, DealSpread, DealTotals, Entry, PlayerDay, PlayerWin, RecountDue, Tally

from . import second_core
from .apply import Rows, Sums, store
from .contributions import OF_DAYS, OF_GAMES, Days, Games, Shares
from .facts import read_facts

_ROWS_ALONE, _ROWS_AMONG_PLAYERS = 20_000, 1000  # to a commit, for which a move may have to wait
GAMES_IN_A_PART = 20_000
GAMES_FOR_TWO_CORES = 50_000  # with fewer, starting a process costs more than it saves
_CACHE_KB = 32_000  # SQLite's, as a part's games lie all over their table

Correction = tuple[type[Tally], Rows]
_Compared = tuple[int, list[Correction]]  # a part: how many games it has, and what was wrong


class _Pass(NamedTuple):
    """Through all the games, in order of one field."""

    large: tuple[type[Tally], ...]  # these grow with the games, so they are compared in ranges of the field
    small: tuple[type[Tally], ...]  # these are held whole
    unread: tuple[str, ...]  # facts that none of them needs


_BY_DEAL, _BY_PLAYER = (DealTotals, DealSpread), (Entry, PlayerDay, PlayerWin)
_SMALL = tuple(table for table in TALLIES if table not in _BY_DEAL + _BY_PLAYER)
PASSES = {
    "deal": _Pass(_BY_DEAL, (), unread=("id", "player_id", "source", "daily", "ranked", "hidden", "turned", "hour")),
    "player_id": _Pass(_BY_PLAYER, _SMALL, unread=("deal",)),
}


class _Corrector:
    """At full speed until someone else writes. SQLite has no queue, so from then on it must often be left free."""

    def __init__(self) -> None:
        self._versions = set[int]()

    def store(self, table: type[Tally], rows: Rows) -> None:
        while rows:
            alone, began = len(self._versions) < 2, time.monotonic()
            size = _ROWS_ALONE if alone else _ROWS_AMONG_PLAYERS
            writer.run(partial(self._store, table, rows[:size]))
            rows = rows[size:]
            if not alone:
                time.sleep(time.monotonic() - began)

    def _store(self, table: type[Tally], rows: Rows, batch: Batch) -> None:
        store(table, rows)
        if connection.vendor == "sqlite" and len(self._versions) < 2:
            with connection.cursor() as cursor:
                self._versions.update(cursor.execute("PRAGMA data_version").fetchone())  # others' commits change it


def recount(correct: bool, advance: Callable[[int], None] = lambda games: None) -> Counter[str]:
    """Returns how many rows of each tally were wrong."""
    wrong, corrector = Counter[str](), _Corrector()
    with closing(corrections(advance)) as found:
        for table, rows in found:
            wrong[table.__name__] += len(rows)
            if correct:
                corrector.store(table, rows)
    return wrong


def recount_if_due(**signal: Any) -> None:
    """After the last migration, so that it counts by today's rules and tables whichever release the data is from."""
    migrations = MigrationExecutor(connection)
    if not migrations.migration_plan(migrations.loader.graph.leaf_nodes()) and RecountDue.objects.exists():
        print("Recounting the statistics for this release. People can play when it is done.", flush=True)
        recount(correct=True)
        writer.run(lambda batch: RecountDue.objects.all().delete())


def corrections(advance: Callable[[int], None] = lambda games: None) -> Generator[Correction, None, None]:
    """What must be added to the tallies to make them right.

    A tally and its games are read as of one moment. Later play only adds to both alike, so the corrections stay true.
    """
    with _both_passes() as parts:
        for games, found in parts:
            yield from ((table, rows) for table, rows in found if rows)
            advance(games)


@contextmanager
def _both_passes() -> Iterator[Iterator[_Compared]]:
    """On a large site the longer pass gets a core of its own, as this one also stores the corrections."""
    with closing(compare("deal")) as by_deal, closing(compare("player_id")) as by_player:
        if (os.cpu_count() or 1) > 1 and Game.objects.all()[GAMES_FOR_TWO_CORES:].exists():
            with second_core.running(f"{__name__}.compare", "player_id") as elsewhere:
                yield chain.from_iterable(zip_longest(by_deal, elsewhere, fillvalue=(0, [])))
        else:
            yield chain(by_deal, by_player)


def compare(field: str) -> Generator[_Compared, None, None]:
    how = PASSES[field]
    small = {table: Sums() for table in how.small}
    with _one_moment():
        for part in _parts(field):
            sums, count = {table: Sums() for table in how.large} | small, 0
            for facts in read_facts(Game.objects.filter(**part), how.unread):
                games, count = Games.of(facts), count + len(facts)
                for table in sums.keys() & OF_GAMES:
                    sums[table].add(OF_GAMES[table](games))
            if PlayerDay in sums:
                days = _days_played(sums[PlayerDay])
                for table, shares in OF_DAYS.items():
                    sums[table].add(shares(days))
            yield count, [(table, sums[table].less(_stored(table, part))) for table in how.large]
        found = [(table, small[table].less(_stored(table, {}))) for table in how.small]
    yield 0, found


def _days_played(player_days: Sums) -> Days:
    days = defaultdict[int, set[date]](set)
    for player_id, day, _variant in player_days:
        days[player_id].add(day)
    return [*map(sorted, days.values())]


@contextmanager
def _one_moment() -> Iterator[None]:
    with connection.cursor() as cursor, ExitStack() as ending:
        if connection.vendor == "sqlite":
            (usual,) = cursor.execute("PRAGMA cache_size").fetchone()
            ending.callback(cursor.execute, f"PRAGMA cache_size = {usual}")
            cursor.execute(f"PRAGMA cache_size = -{_CACHE_KB}")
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


def _stored(table: type[Tally], part: dict[str, Any]) -> Shares:
    rows = sql.read(table._default_manager.filter(**part).values_list(*table.KEY, *table.SUMS))
    return map(itemgetter(slice(len(table.KEY)), slice(len(table.KEY), None)), chain.from_iterable(rows))
