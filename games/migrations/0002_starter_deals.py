"""Stocks a new site with graded deals, so that it can deal while the solver is still compiling."""

import json
from pathlib import Path

from django.db import migrations


def stock_starters(apps, schema_editor):
    StockedDeal = apps.get_model("games", "StockedDeal")
    starters = json.loads(Path(__file__).with_name("starter_deals.json").read_text())
    StockedDeal.objects.using(schema_editor.connection.alias).bulk_create(
        StockedDeal(variant=variant, level=level, deal=deal)
        for variant, levels in starters.items()
        for level, deals in levels.items()
        for deal in deals
    )


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]
    operations = [migrations.RunPython(stock_starters, migrations.RunPython.noop)]
