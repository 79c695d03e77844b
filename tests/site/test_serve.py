import re
import sqlite3
import stat
from contextlib import closing

from tests.server import Server


def test_the_secret_key_is_private_and_the_database_is_in_wal_mode(tmp_path):
    with Server(tmp_path, fresh=True, DATABASE_URL="") as server:
        pass
    assert stat.S_IMODE((server.folder / "secret_key").stat().st_mode) == 0o600
    with closing(sqlite3.connect(server.folder / "alaska.sqlite3")) as database:
        assert database.execute("PRAGMA journal_mode").fetchone() == ("wal",)


def test_static_files_are_bundled_hashed_compressed_and_cached_for_good(server):
    script = re.search(r'src="(/static/bundles/table/main\.\w{12}\.js)"', server.http.get("/").text)[1]
    response = server.http.get(script, headers={"Accept-Encoding": "br"})
    assert response.headers["Content-Encoding"] == "br"
    assert "immutable" in response.headers["Cache-Control"]
    assert "data-card" in response.text
    assert server.http.get("/static/js/table/main.js").status_code == 404


def test_debug_is_off(server):
    assert "URLconf" not in server.http.get("/nowhere/").text


def test_a_port_in_use_gets_one_line(server):
    result = server.command("serve", "--port", str(server.port))
    assert result.returncode == 1
    assert re.fullmatch(rf"Cannot listen on 127.0.0.1 port {server.port}: Address already in use\..*\n", result.stderr)


def test_a_folder_that_cannot_be_written_gets_one_line(server):
    result = server.command("serve", ALASKA_DATA_DIR=str(server.folder / "secret_key" / "below"))
    assert result.returncode == 1
    assert re.fullmatch(r"Cannot write to the data folder .*ALASKA_DATA_DIR.*\n", result.stderr)


def test_games_and_the_key_outlast_a_restart(tmp_path):
    with Server(tmp_path) as site:
        player, key = site.script(), (tmp_path / "secret_key").read_text()
        view = player.act(player.start(deal="1"), move="4D-3D")
        site.stop()
        site.start()
        assert player.read(view) == view
        assert (tmp_path / "secret_key").read_text() == key
