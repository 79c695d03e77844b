"""Operators can tune the levels, and a site with only simulated games becomes a trial site."""

import django.utils.timezone
from django.db import migrations, models


def mark_trial(apps, schema_editor):
    """A site that people already play on stays open to them."""
    database = schema_editor.connection.alias
    players, tokens, trials = (
        apps.get_model("games", name).objects.using(database) for name in ("Player", "Token", "Trial")
    )
    if players.filter(simulated=True).exists() and not (tokens.exists() or players.filter(simulated=False).exists()):
        trials.create()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_circles"),
    ]

    operations = [
        migrations.CreateModel(
            name="Trial",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
            ],
        ),
        migrations.CreateModel(
            name="Tuning",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("variant", models.CharField(max_length=8)),
                ("level", models.CharField(max_length=8)),
                ("step", models.SmallIntegerField()),
                ("since", models.DateField()),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("made_by", models.CharField(max_length=150)),
            ],
        ),
        migrations.RemoveIndex(
            model_name="stockeddeal",
            name="stock_by_shelf",
        ),
        migrations.AddField(
            model_name="stockeddeal",
            name="stale",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddIndex(
            model_name="stockeddeal",
            index=models.Index(fields=["variant", "level", "stale", "deal"], name="stock_by_shelf"),
        ),
        migrations.RunPython(mark_trial, migrations.RunPython.noop),
    ]
