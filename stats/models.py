"""A tally is a key, and sums that games add to. stats/tallies/shares.py says what a game adds."""

from typing import ClassVar

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import NullIf

from stats.tallies.buckets import MINUTES, MOVES, TURNED

ENOUGH_GAMES = 20  # to call a deal easy or hard


class Tally(models.Model):
    KEY: ClassVar[tuple[str, ...]]
    SUMS: ClassVar[tuple[str, ...]]  # the first counts what is in the row; a row of zeros is deleted

    class Meta:
        abstract = True


class Cell(Tally):
    """Games of one kind that started on one day. Repeats are left out."""

    variant = models.CharField(max_length=8)
    day = models.DateField()
    level = models.CharField(max_length=8)
    source = models.CharField(max_length=8)
    assisted = models.BooleanField()

    class Meta:
        abstract = True


class DayTotals(Cell):
    """Histograms are columns, not rows, so that a day costs the same to read however many played."""

    KEY = ("variant", "day", "level", "source", "assisted")
    SUMS = ("played", "won", "moves", "milliseconds", *MINUTES.columns, *MOVES.columns, *TURNED.columns)
    pk = models.CompositePrimaryKey(*KEY)


class Unfinished(Cell):
    """By the hour of their last action, which tells the abandoned from those still in play."""

    KEY = ("hour", *DayTotals.KEY)
    SUMS = ("games", *TURNED.columns)
    pk = models.CompositePrimaryKey(*KEY)
    hour = models.IntegerField()  # since 1970


for _model in (DayTotals, Unfinished):
    for _name in _model.SUMS:
        models.BigIntegerField(default=0).contribute_to_class(_model, _name)


class OfDeal(Tally):
    deal = models.CharField(max_length=20)
    variant = models.CharField(max_length=8)
    easy = models.BooleanField()  # the rule for spaces

    class Meta:
        abstract = True


class DealTotals(OfDeal):
    KEY, SUMS = ("deal", "variant", "easy"), ("played", "won")
    pk = models.CompositePrimaryKey(*KEY)
    played = models.IntegerField()
    won = models.IntegerField()
    rate = models.GeneratedField(
        expression=F("won") * 1.0 / NullIf("played", 0), output_field=models.FloatField(), db_persist=True
    )

    class Meta:
        indexes = [
            models.Index(fields=["variant", name], condition=Q(played__gte=ENOUGH_GAMES), name=f"deals_by_{name}")
            for name in ("played", "rate")
        ]


class DealSpread(OfDeal):
    """How many of a deal's wins took each number of moves, and each number of seconds."""

    KEY, SUMS = (*DealTotals.KEY, "timed", "value", "assisted"), ("wins",)
    pk = models.CompositePrimaryKey(*KEY)
    timed = models.BooleanField()
    value = models.IntegerField()
    assisted = models.BooleanField()
    wins = models.IntegerField()


class DailyTotals(Tally):
    """Games of a daily that were begun on its day."""

    KEY, SUMS = ("date",), ("played", "won", "won_without_help")
    date = models.DateField(primary_key=True)
    played = models.IntegerField()
    won = models.IntegerField()
    won_without_help = models.IntegerField(default=0)


class OfScore(Tally):
    date = models.DateField()
    assisted = models.BooleanField()
    moves = models.IntegerField()
    wins = models.IntegerField()

    class Meta:
        abstract = True


class DailySpread(OfScore):
    """How many share each score on a leaderboard, so that a place is a short sum."""

    KEY, SUMS = ("date", "assisted", "moves"), ("wins",)
    pk = models.CompositePrimaryKey(*KEY)


class Entry(OfScore):
    """One win on a leaderboard. It has an id, which the admin needs."""

    KEY, SUMS = ("date", "hidden", "assisted", "moves", "game_id", "player_id", "seconds"), ("wins",)
    hidden = models.BooleanField()
    game_id = models.BigIntegerField()
    player_id = models.BigIntegerField(db_index=True)
    seconds = models.IntegerField()

    class Meta:
        verbose_name, verbose_name_plural = "leaderboard entry", "leaderboard entries"
        indexes = [models.Index(fields=["date"], condition=Q(hidden=True), name="hidden_entries")]
        constraints = [
            models.UniqueConstraint(
                fields=["date", "hidden", "assisted", "moves", "game_id", "player_id", "seconds"], name="leaderboard"
            )
        ]

    def __str__(self) -> str:
        return f"Game {self.game_id} in the daily of {self.date}"


class PlayerDay(Tally):
    KEY, SUMS = ("player_id", "day", "variant"), ("games", "played", "won")
    pk = models.CompositePrimaryKey(*KEY)
    player_id = models.BigIntegerField()
    day = models.DateField()
    variant = models.CharField(max_length=8)
    games = models.IntegerField()  # repeats included
    played = models.IntegerField()
    won = models.IntegerField()


class PlayerWin(Tally):
    """One win. All of it is in the key, so a record reads a player's wins side by side, from the key's index alone."""

    KEY, SUMS = ("player_id", "variant", "level", "assisted", "game_id", "moves", "milliseconds"), ("wins",)
    pk = models.CompositePrimaryKey(*KEY)
    player_id = models.BigIntegerField()
    variant = models.CharField(max_length=8)
    level = models.CharField(max_length=8)
    assisted = models.BooleanField()
    game_id = models.BigIntegerField()
    moves = models.IntegerField()
    milliseconds = models.BigIntegerField()
    wins = models.IntegerField()


class Visits(Tally):
    """Players by a day of play and their last before it. In any range, each has one whose `previous` is outside."""

    KEY, SUMS = ("day", "previous"), ("players",)
    pk = models.CompositePrimaryKey(*KEY)
    day = models.DateField()
    previous = models.DateField()  # the earliest date there is, for a first visit
    players = models.IntegerField()


class Cohort(Tally):
    """Players by their first day, and how many played again one and seven days later."""

    KEY, SUMS = ("day",), ("players", "after_1", "after_7")
    day = models.DateField(primary_key=True)
    players = models.IntegerField()
    after_1 = models.IntegerField()
    after_7 = models.IntegerField()


class RecountDue(models.Model):
    """A migration leaves one if it has changed how games count. The tallies are then recounted, and it goes."""


TALLIES = (
    DayTotals,
    Unfinished,
    DealTotals,
    DealSpread,
    DailyTotals,
    DailySpread,
    Entry,
    PlayerDay,
    PlayerWin,
    Visits,
    Cohort,
)
