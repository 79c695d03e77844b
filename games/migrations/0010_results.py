import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_ticket_lookup"),
    ]

    operations = [
        migrations.CreateModel(
            name="PersonalBest",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("variant", models.CharField(max_length=8)),
                ("level", models.CharField(blank=True, max_length=8)),
                ("streak", models.IntegerField(default=0)),
                ("best_streak", models.IntegerField(default=0)),
                ("moves", models.IntegerField(null=True)),
                ("milliseconds", models.BigIntegerField(null=True)),
                ("unassisted_moves", models.IntegerField(null=True)),
                ("unassisted_milliseconds", models.BigIntegerField(null=True)),
            ],
        ),
        migrations.AddField(
            model_name="concession",
            name="made_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="assisted_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="keeps_daily_streak",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="other_milliseconds",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="other_moves",
            field=models.IntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="result_daily",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="result_day",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="result_level",
            field=models.CharField(max_length=8, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="result_source",
            field=models.CharField(max_length=8, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="result_started_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="player",
            name="merged_ids",
            field=models.JSONField(default=list),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("result_daily__isnull", False)),
                fields=["player", "result_daily"],
                name="result_by_daily",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("repeat", False), ("won_at__isnull", False)),
                fields=["player", "variant"],
                name="won_results",
            ),
        ),
        migrations.AddField(
            model_name="personalbest",
            name="player",
            field=models.ForeignKey(
                db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name="bests", to="games.player"
            ),
        ),
        migrations.AddConstraint(
            model_name="personalbest",
            constraint=models.UniqueConstraint(fields=("player", "variant", "level"), name="one_personal_best"),
        ),
    ]
