import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Daily",
            fields=[
                ("date", models.DateField(primary_key=True, serialize=False)),
                ("deal", models.CharField(max_length=20)),
                ("predicted", models.FloatField()),
            ],
            options={
                "verbose_name_plural": "dailies",
            },
        ),
        migrations.CreateModel(
            name="Game",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "variant",
                    models.CharField(
                        choices=[("alaska", "Alaska"), ("yukon", "Yukon"), ("russian", "Russian")], max_length=8
                    ),
                ),
                (
                    "level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard"), ("classic", "Classic")],
                        max_length=8,
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[("dealt", "Dealt"), ("chosen", "Chosen"), ("daily", "Daily")], max_length=8
                    ),
                ),
                ("deal", models.CharField(max_length=20)),
                ("daily", models.DateField(null=True)),
                ("repeat", models.BooleanField(default=False)),
                ("version", models.IntegerField(default=0)),
                ("position", models.BinaryField()),
                ("depth", models.IntegerField(default=0)),
                ("moves", models.IntegerField(default=0)),
                ("undos", models.IntegerField(default=0)),
                ("hints", models.IntegerField(default=0)),
                ("milliseconds", models.BigIntegerField(default=0)),
                ("assisted", models.BooleanField(default=False)),
                ("turned", models.SmallIntegerField(default=0)),
                ("day", models.DateField(null=True)),
                ("ranked", models.BooleanField(default=False)),
                ("hidden", models.BooleanField(default=False)),
                ("started_at", models.DateTimeField(null=True)),
                ("acted_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("won_at", models.DateTimeField(null=True)),
                ("line", models.BinaryField(default=b"")),
            ],
        ),
        migrations.CreateModel(
            name="Plan",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, primary_key=True, serialize=False, to="games.game"
                    ),
                ),
                ("position", models.BinaryField()),
                ("line", models.BinaryField()),
            ],
        ),
        migrations.CreateModel(
            name="LogEntry",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "game_id", "version", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("version", models.IntegerField()),
                ("checksum", models.IntegerField()),
                ("gap", models.IntegerField()),
                (
                    "kind",
                    models.SmallIntegerField(
                        choices=[(0, "Move"), (1, "Undo"), (2, "Redo"), (3, "Restart"), (4, "Autoplay"), (5, "Rewind")]
                    ),
                ),
                ("shift", models.SmallIntegerField()),
                ("steps", models.BinaryField()),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="log", to="games.game"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "log entries",
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("simulated", models.BooleanField(default=False)),
            ],
            options={
                "indexes": [
                    models.Index(condition=models.Q(("simulated", True)), fields=["id"], name="simulated_players")
                ],
            },
        ),
        migrations.AddField(
            model_name="game",
            name="player",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="games", to="games.player"
            ),
        ),
        migrations.CreateModel(
            name="Code",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("expires_at", models.DateTimeField(null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="codes", to="games.player"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StockedDeal",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("variant", models.CharField(max_length=8)),
                (
                    "level",
                    models.CharField(
                        choices=[("easy", "Easy"), ("normal", "Normal"), ("hard", "Hard"), ("classic", "Classic")],
                        max_length=8,
                    ),
                ),
                ("deal", models.BigIntegerField()),
            ],
            options={
                "indexes": [models.Index(fields=["variant", "level", "deal"], name="stock_by_shelf")],
            },
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="tokens", to="games.player"
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                fields=["player", "id", "variant", "level", "repeat", "day", "won_at"], name="game_by_player"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["deal", "player"], name="game_by_deal"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("daily__isnull", False)), fields=["player", "daily"], name="game_by_daily"
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(condition=models.Q(("day__isnull", True)), fields=["id"], name="games_not_started"),
        ),
    ]
