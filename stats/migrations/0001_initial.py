import django.db.models.expressions
import django.db.models.functions.comparison
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Cohort",
            fields=[
                ("day", models.DateField(primary_key=True, serialize=False)),
                ("players", models.IntegerField()),
                ("after_1", models.IntegerField()),
                ("after_7", models.IntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DailySpread",
            fields=[
                ("date", models.DateField()),
                ("assisted", models.BooleanField()),
                ("moves", models.IntegerField()),
                ("wins", models.IntegerField()),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "date", "assisted", "moves", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DailyTotals",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("played", models.IntegerField()),
                ("won", models.IntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DayTotals",
            fields=[
                ("variant", models.CharField(max_length=8)),
                ("day", models.DateField()),
                ("level", models.CharField(max_length=8)),
                ("source", models.CharField(max_length=8)),
                ("assisted", models.BooleanField()),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "variant",
                        "day",
                        "level",
                        "source",
                        "assisted",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("played", models.BigIntegerField(default=0)),
                ("won", models.BigIntegerField(default=0)),
                ("moves", models.BigIntegerField(default=0)),
                ("milliseconds", models.BigIntegerField(default=0)),
                ("minutes_0", models.BigIntegerField(default=0)),
                ("minutes_2", models.BigIntegerField(default=0)),
                ("minutes_4", models.BigIntegerField(default=0)),
                ("minutes_6", models.BigIntegerField(default=0)),
                ("minutes_8", models.BigIntegerField(default=0)),
                ("minutes_10", models.BigIntegerField(default=0)),
                ("minutes_15", models.BigIntegerField(default=0)),
                ("minutes_20", models.BigIntegerField(default=0)),
                ("minutes_30", models.BigIntegerField(default=0)),
                ("minutes_45", models.BigIntegerField(default=0)),
                ("moves_0", models.BigIntegerField(default=0)),
                ("moves_80", models.BigIntegerField(default=0)),
                ("moves_90", models.BigIntegerField(default=0)),
                ("moves_100", models.BigIntegerField(default=0)),
                ("moves_110", models.BigIntegerField(default=0)),
                ("moves_120", models.BigIntegerField(default=0)),
                ("moves_140", models.BigIntegerField(default=0)),
                ("moves_160", models.BigIntegerField(default=0)),
                ("moves_200", models.BigIntegerField(default=0)),
                ("moves_300", models.BigIntegerField(default=0)),
                ("turned_0", models.BigIntegerField(default=0)),
                ("turned_3", models.BigIntegerField(default=0)),
                ("turned_6", models.BigIntegerField(default=0)),
                ("turned_9", models.BigIntegerField(default=0)),
                ("turned_12", models.BigIntegerField(default=0)),
                ("turned_15", models.BigIntegerField(default=0)),
                ("turned_18", models.BigIntegerField(default=0)),
                ("turned_21", models.BigIntegerField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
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
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("timed", models.BooleanField()),
                ("value", models.IntegerField()),
                ("wins", models.IntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="PlayerDay",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player_id", "day", "variant", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("player_id", models.BigIntegerField()),
                ("day", models.DateField()),
                ("variant", models.CharField(max_length=8)),
                ("games", models.IntegerField()),
                ("played", models.IntegerField()),
                ("won", models.IntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Unfinished",
            fields=[
                ("variant", models.CharField(max_length=8)),
                ("day", models.DateField()),
                ("level", models.CharField(max_length=8)),
                ("source", models.CharField(max_length=8)),
                ("assisted", models.BooleanField()),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "hour",
                        "variant",
                        "day",
                        "level",
                        "source",
                        "assisted",
                        blank=True,
                        editable=False,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("hour", models.IntegerField()),
                ("games", models.BigIntegerField(default=0)),
                ("turned_0", models.BigIntegerField(default=0)),
                ("turned_3", models.BigIntegerField(default=0)),
                ("turned_6", models.BigIntegerField(default=0)),
                ("turned_9", models.BigIntegerField(default=0)),
                ("turned_12", models.BigIntegerField(default=0)),
                ("turned_15", models.BigIntegerField(default=0)),
                ("turned_18", models.BigIntegerField(default=0)),
                ("turned_21", models.BigIntegerField(default=0)),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Visits",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "day", "previous", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("day", models.DateField()),
                ("previous", models.DateField()),
                ("players", models.IntegerField()),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="DealTotals",
            fields=[
                ("deal", models.CharField(max_length=20)),
                ("variant", models.CharField(max_length=8)),
                ("easy", models.BooleanField()),
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "deal", "variant", "easy", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("played", models.IntegerField()),
                ("won", models.IntegerField()),
                (
                    "rate",
                    models.GeneratedField(
                        db_persist=True,
                        expression=django.db.models.expressions.CombinedExpression(
                            django.db.models.expressions.CombinedExpression(models.F("won"), "*", models.Value(1.0)),
                            "/",
                            django.db.models.functions.comparison.NullIf("played", 0),
                        ),
                        output_field=models.FloatField(),
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        condition=models.Q(("played__gte", 20)), fields=["variant", "played"], name="deals_by_played"
                    ),
                    models.Index(
                        condition=models.Q(("played__gte", 20)), fields=["variant", "rate"], name="deals_by_rate"
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("date", models.DateField()),
                ("assisted", models.BooleanField()),
                ("moves", models.IntegerField()),
                ("wins", models.IntegerField()),
                ("hidden", models.BooleanField()),
                ("game_id", models.BigIntegerField()),
                ("player_id", models.BigIntegerField(db_index=True)),
                ("seconds", models.IntegerField()),
            ],
            options={
                "verbose_name": "leaderboard entry",
                "verbose_name_plural": "leaderboard entries",
                "constraints": [
                    models.UniqueConstraint(
                        fields=("date", "hidden", "assisted", "moves", "game_id", "player_id", "seconds"),
                        name="leaderboard",
                    )
                ],
            },
        ),
    ]
