"""Each win gets a row beside its player's others, which the recount fills in."""

from django.db import migrations, models


def ask_for_recount(apps, schema_editor):
    database = schema_editor.connection.alias
    if apps.get_model("games", "Game").objects.using(database).exists():
        apps.get_model("stats", "RecountDue").objects.using(database).create()


class Migration(migrations.Migration):
    dependencies = [
        ("stats", "0002_help_in_deal_figures"),
    ]

    operations = [
        migrations.CreateModel(
            name="PlayerWin",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id",
                        "variant",
                        "level",
                        "assisted",
                        "game_id",
                        "moves",
                        "milliseconds",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("player_id", models.BigIntegerField()),
                ("variant", models.CharField(max_length=8)),
                ("level", models.CharField(max_length=8)),
                ("assisted", models.BooleanField()),
                ("game_id", models.BigIntegerField()),
                ("moves", models.IntegerField()),
                ("milliseconds", models.BigIntegerField()),
                ("wins", models.IntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.RunPython(ask_for_recount, migrations.RunPython.noop),
    ]
