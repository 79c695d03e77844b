"""The fields of a game that the tallies depend on, taken from a writer's row or read in bulk from the database."""

from collections.abc import Iterator
from datetime import date, datetime
from functools import partial
from operator import itemgetter
from typing import Any, NamedTuple

from django.db.models import Case, Func, IntegerField, QuerySet, When

from games.models import Game
from games.store import sql
from games.store.batch import Row


class Facts(NamedTuple):
    """Everything that a game's contributions depend on. Most moves change none of it, and so update no tally."""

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
    won: int  # 1 or 0
    moves: int  # This and `milliseconds` are 0 unless the game is won.
    milliseconds: int


class _Hour(Func):
    """The SQL equivalent of `hour_of`."""

    template = "floor(extract(epoch FROM %(expressions)s) / 3600)::integer"
    output_field = IntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        # Without the fraction of a second, which SQLite would round up.
        return self.as_sql(compiler, connection, template="strftime('%%%%s', substr(%(expressions)s, 1, 19)) / 3600")


def _if_won(value: str | int) -> Case:
    return Case(When(won_at=None, then=0), default=value, output_field=IntegerField())


_DERIVED = {"hour": _Hour("acted_at"), "won": _if_won(1), **{name: _if_won(name) for name in ("moves", "milliseconds")}}
_copied = itemgetter(*(name for name in Facts._fields if name not in _DERIVED))
_as_facts = partial(tuple.__new__, Facts)  # This is a faster `Facts._make`.


def hour_of(moment: datetime) -> int:
    return int(moment.timestamp()) // 3600


def facts_of(row: Row) -> Facts:
    score = (1, row["moves"], row["milliseconds"]) if row["won_at"] else (0, 0, 0)
    return Facts._make((*_copied(row), hour_of(row["acted_at"]), *score))


def read_facts(games: QuerySet[Game]) -> Iterator[list[Facts]]:
    """Yields the games' facts in chunks, so that memory stays bounded."""
    columns = [_DERIVED.get(name, name) for name in Facts._fields]
    return ([*map(_as_facts, rows)] for rows in sql.read(games.values_list(*columns)))
