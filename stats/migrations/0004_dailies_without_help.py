"""Each daily also counts its wins without help, which the recount fills in."""

from django.db import migrations, models


def ask_for_recount(apps, schema_editor):
    database = schema_editor.connection.alias
    if apps.get_model("stats", "DailyTotals").objects.using(database).filter(won__gt=0).exists():
        apps.get_model("stats", "RecountDue").objects.using(database).create()


class Migration(migrations.Migration):
    dependencies = [
        ("stats", "0003_player_wins"),
    ]

    operations = [
        migrations.AddField(
            model_name="dailytotals",
            name="won_without_help",
            field=models.IntegerField(default=0),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(condition=models.Q(("hidden", True)), fields=["date"], name="hidden_entries"),
        ),
        migrations.RunPython(ask_for_recount, migrations.RunPython.noop),
    ]
