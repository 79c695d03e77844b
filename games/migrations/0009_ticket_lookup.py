from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0008_tuning")]

    operations = [
        migrations.RemoveIndex("game", "game_by_deal"),
        migrations.RemoveIndex("game", "game_by_daily"),
        migrations.AddIndex("game", models.Index(fields=["deal", "player", "repeat", "dealt_at"], name="game_by_deal")),
        migrations.AddIndex(
            "game",
            models.Index(
                fields=["player", "daily", "repeat", "dealt_at"],
                condition=models.Q(daily__isnull=False),
                name="game_by_daily",
            ),
        ),
    ]
