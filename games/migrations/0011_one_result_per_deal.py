"""Gives each player one result for each deal, stores their bests, and stops storing nicknames in circles' names.

The rules are written out here, since games/players/results.py may change. It all runs in one transaction, so an upgrade
that is killed part way starts again from the old data.
"""

from collections import defaultdict
from datetime import timedelta
from itertools import groupby
from operator import attrgetter

from django.db import migrations
from django.db.models import F
from django.utils import timezone

PLAYERS_PER_CHUNK = 2000
COLUMNS = (
    *("id", "player_id", "variant", "level", "source", "deal", "daily", "day", "repeat", "assisted", "turned"),
    *("moves", "milliseconds", "dealt_at", "started_at", "acted_at", "won_at", "left_at"),
)
NO_RESULT = dict.fromkeys(["result_started_at", "result_day", "result_level", "result_source"])
DEFAULT_CIRCLE_NAMES = ["%s and friends", "%s und Freunde", "%s y compañía", "%s et ses amis"]


def store_results(apps, schema_editor):
    database = schema_editor.connection.alias
    games, PersonalBest = apps.get_model("games", "Game").objects.using(database), apps.get_model("games.PersonalBest")
    player_ids = list(apps.get_model("games", "Player").objects.using(database).order_by("pk").values_list("pk"))
    for start in range(0, len(player_ids), PLAYERS_PER_CHUNK):
        ids = player_ids[start : start + PLAYERS_PER_CHUNK]
        chunk = games.filter(player_id__gte=ids[0][0], player_id__lte=ids[-1][0])
        rows = list(chunk.order_by("player_id", "variant").values_list(*COLUMNS, named=True))
        # Most games are their player's only game of the deal, and so are their own result.
        chunk.update(repeat=False, result_daily=F("daily"))
        chunk.exclude(day=None).update(
            result_started_at=F("started_at"), result_day=F("day"), result_level=F("level"), result_source=F("source")
        )
        chunk.filter(daily=F("day"), won_at__isnull=False).update(keeps_daily_streak=True)
        bests = []
        for (player_id, variant), own in groupby(rows, attrgetter("player_id", "variant")):
            own = list(own)
            results = [store_result(games, same_deal) for same_deal in by_deal(own)]
            for level, figures in bests_of(own, [each for each in results if each.day]):
                bests.append(PersonalBest(player_id=player_id, variant=variant, level=level, **figures))
        PersonalBest.objects.using(database).bulk_create(bests, batch_size=500)


def by_deal(rows):
    groups = defaultdict(list)
    for row in rows:
        groups[deal_of(row)].append(row)
    return groups.values()


def deal_of(row):
    return row.deal, row.level == "easy"


def store_result(games, rows):
    """Returns the row of the game that holds the result, with the result's figures in place of its own."""
    if len(rows) == 1:
        return rows[0]
    wins = sorted((row for row in rows if row.won_at), key=attrgetter("won_at", "id"))
    holder = wins[0] if wins else max(rows, key=lambda row: (not row.left_at, bool(row.day), row.acted_at, row.id))
    others = [row for row in rows if row is not holder]
    earlier = [row for row in others if not wins or row.acted_at <= holder.won_at]
    first = min((row for row in rows if row.day), key=attrgetter("started_at", "id"), default=holder)
    # The time of help was not stored, so help in any game that was dealt before the win counts.
    assisted = any(row.assisted and (not wins or row.dealt_at <= holder.won_at) for row in rows)
    moves, milliseconds = sum(row.moves for row in earlier), sum(row.milliseconds for row in earlier)
    games.filter(player_id=holder.player_id, deal=holder.deal, variant=holder.variant).filter(
        level__in={row.level for row in rows}
    ).update(repeat=True, **NO_RESULT)
    games.filter(pk=holder.id).update(
        repeat=False,
        assisted=assisted,
        turned=max(row.turned for row in rows),
        other_moves=moves,
        other_milliseconds=milliseconds,
        result_daily=next((row.daily for row in rows if row.daily), None),
        keeps_daily_streak=any(row.daily and row.daily == row.day for row in wins),
        **dict(
            zip(NO_RESULT, (first.started_at, first.day, first.level, first.source), strict=True) if first.day else ()
        ),
    )
    figures = {"moves": holder.moves + moves, "milliseconds": holder.milliseconds + milliseconds}
    return holder._replace(day=first.day, level=first.level, assisted=assisted, **figures)


def bests_of(rows, results):
    """For all levels, and for each: the better of what 0.2.0 showed and what the results give."""
    helped = {deal_of(result) for result in results if result.assisted}
    counted = [row for row in rows if row.day and not row.repeat]
    counted = [row._replace(assisted=row.assisted or deal_of(row) in helped) for row in counted]
    for level in {"", *(row.level for row in counted + results)}:
        old, new = ([row for row in each if level in ("", row.level)] for each in (counted, results))
        if not (wins := [row for row in old + new if row.won_at]):
            continue
        (streak, best), (new_streak, new_best) = streaks_of(old), streaks_of(new)
        figures = {"streak": max(streak, new_streak), "best_streak": max(best, new_best)}
        for name in ("moves", "milliseconds"):
            figures[name] = min(getattr(row, name) for row in wins)
            figures[f"unassisted_{name}"] = min((getattr(row, name) for row in wins if not row.assisted), default=None)
        yield level, figures


def streaks_of(rows):
    """The current and the best run of wins, as 0.2.0 counted them: a game left within the last day ended no run."""
    rows, since = sorted(rows, key=attrgetter("acted_at", "id")), timezone.now() - timedelta(days=1)
    while rows and not rows[-1].won_at and rows[-1].acted_at >= since:
        rows.pop()
    runs = "".join("w" if row.won_at else " " for row in rows).split(" ")
    return len(runs[-1]), max(map(len, runs))


def clear_default_circle_names(apps, schema_editor):
    members = apps.get_model("games", "Member").objects.using(schema_editor.connection.alias)
    circles = apps.get_model("games", "Circle").objects.using(schema_editor.connection.alias)
    for circle_id, name, nickname in list(members.values_list("circle_id", "circle__name", "nickname")):
        if name in [default % nickname for default in DEFAULT_CIRCLE_NAMES]:
            circles.filter(pk=circle_id).update(name="")


class Migration(migrations.Migration):
    dependencies = [("games", "0010_results")]
    operations = [migrations.RunPython(store_results), migrations.RunPython(clear_default_circle_names)]
