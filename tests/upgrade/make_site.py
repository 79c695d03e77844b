"""Makes the small site that stands for a release. Run it with that release's Python, in that release's checkout:

uv run python PATH/TO/make_site.py FOLDER

It writes a dump of each database, and what the site replied, to FOLDER.
"""

import gzip
import json
import os
import sqlite3
import subprocess
import sys
from datetime import UTC, datetime, timedelta
from pathlib import Path

import django

sys.path[0] = os.getcwd()
os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"

django.setup()

from django.conf import settings  # noqa: E402
from django.contrib.auth.models import User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test import Client  # noqa: E402
from django.utils import timezone  # noqa: E402

from tests.lines import winning_line  # noqa: E402
from tests.players import Script  # noqa: E402
from tests.server import PASSWORD, Server  # noqa: E402
from tests.services import Postgres, find  # noqa: E402

DAY, VARIANTS = "2026-03-11", ("alaska", "yukon", "russian")
now = datetime(2026, 3, 11, 6, tzinfo=UTC)


def send(method, path, body, headers):
    global now
    now += timedelta(seconds=3)
    return Client().generic(method, path, body, "application/json", headers=headers)


def begin(player, moves, **order):
    view = player.start(**order)
    return player.play(view, winning_line(view)[:moves])


def play():
    keen, joined, joined_twice, two_dailies = (Script(send) for _ in range(4))
    for variant in VARIANTS:
        keen.finish(keen.start(variant=variant))
        keen.act(begin(keen, 9, variant=variant, level="easy"), "undo", steps=2)
        hinted = begin(keen, 4, variant=variant, level="hard")
        keen.post(f"/api/games/{hinted['id']}/hint/")
    keen.finish(keen.start(daily=DAY))
    helped = joined.start(deal="5")
    joined.post(f"/api/games/{helped['id']}/hint/")
    joined.finish(helped)
    joined.join(keen)

    other = Script(send)
    for device in (joined_twice, other):
        device.win()
    other.join(joined_twice)

    other = Script(send)
    further = begin(two_dailies, 45, daily=DAY)
    begin(other, 1, daily=DAY)
    other.join(two_dailies)
    two_dailies.play(further, winning_line(further)[45:])
    return {"keen": keen, "joined": joined, "joined_twice": joined_twice, "two_dailies": two_dailies}


def main(folder):
    global now
    timezone.now = lambda: now
    call_command("migrate", verbosity=0)
    User.objects.create_superuser("operator", password=PASSWORD)
    players = play()
    code = players["keen"].post("/api/recovery-codes/").json()["code"]
    now += timedelta(days=2)
    paths = ["players/me/export/", f"daily/{DAY}/", *(f"stats/me/?variant={variant}" for variant in VARIANTS)]
    replies = {
        name: {"token": player.token, **{path: json.loads(player.get(f"/api/{path}").getvalue()) for path in paths}}
        for name, player in players.items()
        if name != "joined"
    }
    said = {"day": DAY, "recovery_code": code, "joined_token": players["joined"].token, "players": replies}
    dumps = {
        "replies.json": json.dumps(said),
        "sqlite.sql": "\n".join(sqlite3.connect(settings.SQLITE["NAME"]).iterdump()),
    }
    with Postgres() as postgres:
        Server(settings.DATA_DIR, DATABASE_URL=postgres.url).command("move_to_postgres").check_returncode()
        dump = subprocess.check_output([find("pg_dump"), "--inserts", "--no-owner", postgres.url], text=True)
    dumps["postgresql.sql"] = "\n".join(line for line in dump.splitlines() if not line.startswith(("\\", "--")))
    for name, text in dumps.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
