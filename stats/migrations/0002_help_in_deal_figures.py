"""A deal's wins are tallied apart by help. A key cannot be altered, so the table is made again, and recounted."""

from django.db import migrations, models


def ask_for_recount(apps, schema_editor):
    database = schema_editor.connection.alias
    if apps.get_model("games", "Game").objects.using(database).exists():
        apps.get_model("stats", "RecountDue").objects.using(database).create()


class Migration(migrations.Migration):
    dependencies = [("stats", "0001_initial"), ("games", "0004_settle_games")]
    operations = [
        migrations.DeleteModel("DealSpread"),
        migrations.CreateModel(
            name="DealSpread",
            fields=[
                ("deal", models.CharField(max_length=20)),
                ("variant", models.CharField(max_length=8)),
                ("easy", models.BooleanField()),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "deal",
                        "variant",
                        "easy",
                        "timed",
                        "value",
                        "assisted",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("timed", models.BooleanField()),
                ("value", models.IntegerField()),
                ("assisted", models.BooleanField()),
                ("wins", models.IntegerField()),
            ],
            options={"abstract": False},
        ),
        migrations.CreateModel(
            name="RecountDue",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID"))
            ],
        ),
        migrations.RunPython(ask_for_recount),
    ]
