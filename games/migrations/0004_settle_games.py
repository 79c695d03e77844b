"""Gives each player a game in hand, and applies one rule for repeats to games that were joined from two devices.

The rule is written out here as it stood, since games/players/repeats.py may change.
"""

from django.db import migrations
from django.db.models import Count, F, OuterRef, Subquery


def fill_hands(apps, schema_editor):
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    players = apps.get_model("games", "Player").objects.using(schema_editor.connection.alias)
    last = games.filter(player=OuterRef("pk")).order_by("-acted_at", "-pk").values("pk")[:1]
    games.update(left_at=F("acted_at"))
    games.filter(pk__in=players.annotate(held=Subquery(last)).values("held")).update(left_at=None)


def settle_repeats(apps, schema_editor):
    games = apps.get_model("games", "Game").objects.using(schema_editor.connection.alias)
    for key in list(games.values("deal", "player", "variant").alias(twins=Count("pk")).filter(twins__gt=1)):
        twins = games.filter(**key)
        started = list(twins.exclude(started_at=None).order_by("started_at", "pk"))
        counting = started[0] if started else twins.latest("pk")
        if started and counting.daily:
            counting = min((game for game in started if game.daily == counting.daily), key=standing)
        twins.update(repeat=True)
        twins.filter(pk=counting.pk).update(repeat=False)


def standing(game):
    won = (0, not game.ranked, game.assisted, game.moves, game.pk)
    return won if game.won_at else (1, -game.turned, -game.moves, game.pk)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_game_in_hand")]
    operations = [migrations.RunPython(fill_hands), migrations.RunPython(settle_repeats)]
