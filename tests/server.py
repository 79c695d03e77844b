"""A real `alaska serve` process on a free port."""

import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import httpx
import psutil
import pytest
from filelock import FileLock
from websockets.sync.client import connect

from tests import COMPILED
from tests.players import Script
from tests.services import new_database

ALASKA = str(Path(sys.executable).with_name("alaska"))
# So that the day does not turn over in the middle of a test.
ZONE_AT_NOON = f"Etc/GMT{datetime.now(UTC).hour - 12:+d}"
PASSWORD = "only for these tests"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can limit another process")


def environment(folder, **settings):
    ours = ("ALASKA_", "DJANGO_", "DATABASE_", "REDIS_", "SENTRY_")
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(ours)}
    return {
        **inherited,
        "ALASKA_DATA_DIR": str(folder),
        "ALASKA_COMPILED_DIR": str(COMPILED),
        "ALASKA_RATE_LIMITS": "off",
        "ALASKA_TIME_ZONE": ZONE_AT_NOON,
        **settings,
    }


class Server:
    """On SQLite, unless the tests were given PostgreSQL. `DATABASE_URL=""` insists on SQLite.

    Under pytest it starts with ready-made static files and, if it has none, an SQLite database, unless it is `fresh`.
    """

    program = ALASKA

    def __init__(self, folder, fresh=False, **settings):
        if "DATABASE_URL" not in settings and (postgres := os.environ.get("TEST_DATABASE_URL")):
            settings = {"DATABASE_URL": new_database(postgres), "REDIS_URL": os.environ["TEST_REDIS_URL"], **settings}
        self.folder, self.env, self.port = Path(folder), environment(folder, **settings), 0
        self.folder.mkdir(exist_ok=True)
        self.log = self.folder / "server.log"
        if not fresh and "TEST_RUN_DIR" in os.environ and not (self.folder / "static").exists():
            self._copy(prepared_site())

    def _copy(self, site):
        shutil.copytree(site / "static", self.folder / "static")
        if not self.env.get("DATABASE_URL") and not (self.folder / "alaska.sqlite3").exists():
            shutil.copy(site / "alaska.sqlite3", self.folder)

    def launch(self, **popen):
        with self.log.open("a") as log:
            command = [self.program, "serve", "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, env=self.env, stdout=subprocess.PIPE, stderr=log, text=True, **popen
            )
        return self

    def wait(self):
        self.said = ""
        while not (found := re.search(r"is at (http://127.0.0.1:(\d+))/", self.said)):
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            self.said += line
        self.url, self.port = found[1], int(found[2])
        # A request may wait for the solver to compile, which can take minutes while other tests use the same cores.
        self.http = httpx.Client(base_url=self.url, timeout=240, trust_env=False)
        return self

    def start(self, **popen):
        return self.launch(**popen).wait()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(30)
        self.process.stdout.close()

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def command(self, *arguments, **env):
        return subprocess.run([self.program, *arguments], env={**self.env, **env}, capture_output=True, text=True)

    def limit_files(self, size):
        """As on a full disk, the process can read its files but not write past this size."""
        psutil.Process(self.process.pid).rlimit(psutil.RLIMIT_FSIZE, (size or -1, -1))

    def cpu_seconds(self):
        return sum(psutil.Process(self.process.pid).cpu_times()[:2])

    def megabytes(self):
        return psutil.Process(self.process.pid).memory_info().rss / 1e6

    def assert_totals_equal_a_recount(self):
        checked = self.command("rebuild_stats", "--check")
        assert checked.returncode == 0, checked.stderr

    def add_staff(self):
        login = {"DJANGO_SUPERUSER_PASSWORD": PASSWORD, "DJANGO_SUPERUSER_EMAIL": "operator@example.com"}
        made = self.command("createsuperuser", "--noinput", "--username", "operator", **login)
        assert made.returncode == 0, made.stderr

    def script(self, same_as=None):
        def send(method, path, body, headers):
            return self.http.request(method, path, content=body, headers=headers)

        return Script(send, same_as and same_as.token)

    def socket(self, path, headers=None, **options):
        return connect(f"ws://127.0.0.1:{self.port}{path}", additional_headers=headers, proxy=None, **options)

    def game_socket(self, script, view, **options):
        return self.socket(f"/ws/games/{view['id']}/", script.headers, **options)


def prepared_site():
    """The folder of a site that has started once. Each run makes its own, so it never falls behind the source."""
    run = Path(os.environ["TEST_RUN_DIR"])
    site = run / "site"
    with FileLock(run / "site.lock"):
        if not site.exists():
            first = Server(run / "unfinished", fresh=True, DATABASE_URL="")
            with first, closing(sqlite3.connect(first.folder / "alaska.sqlite3")) as database:
                # Waiting for today's and tomorrow's dailies here saves every other server from grading its own.
                while database.execute("SELECT count(*) FROM games_daily").fetchone() < (2,):
                    assert first.process.poll() is None, first.log.read_text()
                    time.sleep(0.1)
            with closing(sqlite3.connect(first.folder / "alaska.sqlite3")) as database:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # so that the one file holds everything
            first.folder.rename(site)
    return site


def hear(socket):
    return json.loads(socket.recv(timeout=30))


def ask(socket, message):
    socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return hear(socket)
