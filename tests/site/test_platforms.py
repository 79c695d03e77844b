"""Machines and launchers unlike the developer's."""

import re
import resource
import shutil
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from django.db import connection

from alaska_site import preparation
from alaska_site.console import prepare_database
from alaska_site.management.commands.serve import listen
from games.services import solver_pool
from tests import COMPILED
from tests.players import action
from tests.server import Server, ask, environment, hear
from tests.services import eventually, free_port, is_listening

ROOT = Path(__file__).parents[2]
BARE = {"PYTHONTZPATH": "", "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
COUNT_COMPILATIONS = """import django
django.setup()
import games.engine.solver
from numba.core.event import install_recorder
from games.services import solver_pool
with install_recorder("numba:compile") as compilations:
    solver_pool.load()
print(games.__file__, len(compilations.buffer))
"""
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="It is about SQLite")


@pytest.mark.slow
def test_the_site_and_commands_need_no_time_zone_data_and_no_utf8_locale(tmp_path):
    with Server(tmp_path / "données", fresh=True, **BARE) as site:
        player = site.script()
        view = player.win()
        cookie = {"Cookie": f"alaska_player={player.token}"}
        pages = ["/", "/rules/", "/daily/", "/stats/", f"/games/{view['id']}/replay/", "/admin/login/"]
        for path in [*pages, "/worker.js", "/messages/de.js", "/api/schema/", "/api/players/me/export/"]:
            assert site.http.get(path, headers=cookie).status_code == 200, path
    assert site.log.read_text() == ""
    solved = site.command("solve", "2-3")
    assert "2 winnable" in solved.stdout, solved.stderr


def test_on_macos_the_allowance_of_open_files_is_raised_as_far_as_it_may_be(monkeypatch):
    asked = []
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(resource, "getrlimit", lambda kind: (256, sys.maxsize))
    monkeypatch.setattr(resource, "setrlimit", lambda kind, limits: asked.append(limits))
    preparation.allow_open_files()
    assert asked == [(10_240, sys.maxsize)]


@on_sqlite
def test_sqlite_is_told_to_flush_the_disks_own_cache(db):
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA fullfsync").fetchone() == (1,)


@on_sqlite
def test_too_old_an_sqlite_gets_one_line(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 32, 3))
    with pytest.raises(SystemExit, match=r"^This Python has SQLite .* needs 3\.33 or later\..*$"):
        prepare_database()


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6")
def test_every_ipv6_address_includes_ipv4():
    with listen("::", 0) as listener:
        assert is_listening(listener.getsockname()[1])


@pytest.mark.slow
def test_a_moved_install_does_not_compile_in_the_server(tmp_path):
    solver_pool.load()
    shutil.copytree(COMPILED, tmp_path / "compiled")
    shutil.copytree(ROOT / "games", tmp_path / "moved" / "games")
    (link := tmp_path / "current").symlink_to(tmp_path / "moved")
    env = environment(tmp_path / "data", ALASKA_COMPILED_DIR=str(tmp_path / "compiled"), PYTHONPATH=str(link))
    env["DJANGO_SETTINGS_MODULE"] = "alaska_site.settings"
    printed = subprocess.check_output([sys.executable, "-c", COUNT_COMPILATIONS], env=env, cwd=tmp_path, text=True)
    assert printed == f"{link}/games/__init__.py 0\n"


@pytest.mark.slow
@pytest.mark.parametrize("debug", ["off", "on"])
def test_runserver_gives_the_whole_site(tmp_path, debug):
    site = Server(tmp_path, fresh=True, DATABASE_URL="", ALASKA_DEBUG=debug)
    site.port = free_port()
    command = [sys.executable, ROOT / "manage.py", "runserver", "--noreload", str(site.port)]
    site.http = httpx.Client(base_url=f"http://127.0.0.1:{site.port}", timeout=60, trust_env=False)
    with subprocess.Popen(command, env=site.env) as runserver, site.http:
        try:
            eventually(lambda: is_listening(site.port))
            files = re.findall(r'(?:src|href)="(/static/[^"]+)"', site.http.get("/").text)
            assert {site.http.get(path).status_code for path in files} == {200}
            player = site.script()
            view = player.start(deal="1")
            with site.game_socket(player, view) as tab:
                hear(tab)
                assert ask(tab, action(view, move="4D-3D"))["game"]["version"] == 1
            with closing(sqlite3.connect(tmp_path / "alaska.sqlite3")) as database:
                eventually(lambda: database.execute("SELECT count(*) FROM games_daily").fetchone() == (2,))
        finally:
            runserver.kill()


def test_a_command_that_does_not_serve_does_not_load_the_server(tmp_path):
    imports = Server(tmp_path, fresh=True, DATABASE_URL="").command("deal", "1", PYTHONPROFILEIMPORTTIME="1").stderr
    assert "games.engine.deals" in imports
    assert "twisted" not in imports
