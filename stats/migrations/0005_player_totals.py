"""A player's wins are kept as sums. The recount fills them in, and applies the rule of one result for each deal."""

from django.db import migrations, models


def ask_for_recount(apps, schema_editor):
    database = schema_editor.connection.alias
    if apps.get_model("games", "Game").objects.using(database).exists():
        apps.get_model("stats", "RecountDue").objects.using(database).create()


class Migration(migrations.Migration):
    dependencies = [
        ("stats", "0004_dailies_without_help"),
        ("games", "0011_one_result_per_deal"),
    ]

    operations = [
        migrations.CreateModel(
            name="PlayerTotals",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id",
                        "variant",
                        "level",
                        "assisted",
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
                ("played", models.IntegerField()),
                ("won", models.IntegerField()),
                ("moves", models.BigIntegerField()),
                ("milliseconds", models.BigIntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.DeleteModel(
            name="PlayerWin",
        ),
        migrations.RunPython(ask_for_recount, migrations.RunPython.noop),
    ]
