from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_starter_deals")]
    operations = [
        migrations.RemoveIndex("game", "game_by_player"),
        migrations.AddField("game", "left_at", models.DateTimeField(null=True)),
        migrations.AddField("game", "stamp", models.BigIntegerField(default=0)),
        migrations.AddIndex(
            "game", models.Index(fields=["player", "id", "variant", "day", "source"], name="game_by_player")
        ),
        migrations.AddIndex(
            "game",
            models.Index(
                fields=["player", "left_at", "id", "variant", "level", "repeat", "day", "won_at"], name="game_by_ending"
            ),
        ),
    ]
