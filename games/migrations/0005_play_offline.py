from django.db import migrations, models
from django.utils import timezone


class Migration(migrations.Migration):
    dependencies = [("games", "0004_settle_games")]
    operations = [
        migrations.AddField("player", "settings", models.JSONField(default=dict)),
        migrations.AddField("player", "reserved_at", models.DateTimeField(null=True)),
        migrations.AddField("game", "dealt_at", models.DateTimeField(default=timezone.now)),
        # The earliest moment known of each game.
        migrations.RunSQL("UPDATE games_game SET dealt_at = COALESCE(started_at, acted_at)", migrations.RunSQL.noop),
    ]
