from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_one_result_per_deal"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="fingerprint",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
    ]
