"""The parts that every release's make_*.py script shares. Importing this module sets Django up.

A script runs on its own release's code, test helpers included, and writes to the folder named after that release:

    mkdir /tmp/release && git archive COMMIT | tar -x -C /tmp/release
    PYTHONPATH=/tmp/release .venv/bin/python tests/upgrade/make_0_2_0.py
"""

import gzip
import json
import os
import sqlite3
import subprocess
from datetime import UTC, datetime, timedelta
from pathlib import Path
from types import SimpleNamespace

import django
from django.utils import timezone

DAY, VARIANTS = "2026-03-11", ("alaska", "yukon", "russian")
SECRET_KEY = "only for the upgrade tests"
clock = SimpleNamespace(now=datetime(2026, 3, 11, 6, tzinfo=UTC))

# Models take `timezone.now` as a default when they are imported, so it is replaced first.
timezone.now = lambda: clock.now
os.environ.update(DJANGO_SETTINGS_MODULE="tests.settings", ALASKA_SECRET_KEY=SECRET_KEY)
django.setup()

from django.conf import settings  # noqa: E402
from django.contrib.auth.models import User  # noqa: E402
from django.core.management import call_command  # noqa: E402
from django.test import Client  # noqa: E402

from tests.lines import winning_line  # noqa: E402
from tests.players import Script  # noqa: E402
from tests.server import PASSWORD, Server  # noqa: E402
from tests.services import Postgres, find  # noqa: E402


def send(method, path, body, headers):
    clock.now += timedelta(seconds=3)
    return Client().generic(method, path, body, "application/json", headers=headers)


def begin(player, moves, **order):
    view = player.start(**order)
    return player.play(view, winning_line(view)[:moves])


def replies_to(player, *more_paths):
    """The player's token, and the replies to their export, the daily of DAY, their records and any other paths."""
    paths = ["players/me/export/", f"daily/{DAY}/", *(f"stats/me/?variant={variant}" for variant in VARIANTS)]
    replies = {path: json.loads(player.get(f"/api/{path}").getvalue()) for path in [*paths, *more_paths]}
    return {"token": player.token, **replies}


def start_site():
    """Makes what every release's site holds. Returns its players by name, and what else the tests need to know."""
    call_command("migrate", verbosity=0)
    User.objects.create_superuser("operator", password=PASSWORD)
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

    code = keen.post("/api/recovery-codes/").json()["code"]
    players = {"keen": keen, "joined_twice": joined_twice, "two_dailies": two_dailies}
    return players, {"day": DAY, "recovery_code": code, "joined_token": joined.token}


def save(release, **documents):
    """Writes a dump of each database, and each document as JSON."""
    files = {f"{name}.json": json.dumps(document) for name, document in documents.items()}
    files["sqlite.sql"] = "\n".join(sqlite3.connect(settings.SQLITE["NAME"]).iterdump())
    with Postgres() as postgres:
        Server(settings.DATA_DIR, DATABASE_URL=postgres.url).command("move_to_postgres").check_returncode()
        dump = subprocess.check_output([find("pg_dump"), "--inserts", "--no-owner", postgres.url], text=True)
    files["postgresql.sql"] = "\n".join(line for line in dump.splitlines() if not line.startswith(("\\", "--")))
    folder = Path(__file__).with_name(release)
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"{name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))
