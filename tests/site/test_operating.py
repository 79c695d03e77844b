import os
import re
import subprocess
from pathlib import Path

import httpx
import pytest
from django.test import Client

from games.api import auth
from tests.players import action
from tests.server import Server, ask, hear
from tests.services import eventually, find, new_database

DOCS = Path(__file__).parents[2] / "docs"


def test_with_a_public_address_the_deployment_checks_are_clean(tmp_path):
    site = Server(tmp_path, ALASKA_PUBLIC_URL=" HTTPS://Cards.Example.org/ ")
    checked = site.command("check", "--deploy", "--fail-level", "WARNING")
    assert checked.returncode == 0, checked.stderr
    with site:
        page = site.http.get("/", headers={"Host": "cards.example.org", "X-Forwarded-Proto": "http"})
        assert page.status_code == 200
        assert "Secure" in page.headers["Set-Cookie"]
        assert "max-age" in page.headers["Strict-Transport-Security"]
        assert site.http.get("/", headers={"Host": "other.example"}).status_code == 400
        assert site.http.get("/healthz").status_code == 200


@pytest.mark.parametrize(
    "setting",
    [
        {"ALASKA_PUBLIC_URL": "cards.example.org"},
        {"ALASKA_TIME_ZONE": "Alaska"},
        {"ALASKA_PROXIES": "yes"},
        {"ALASKA_RATE_LIMITS": "0"},
        {"DATABASE_URL": "mysql://user:secret@127.0.0.1/cards"},
        {"REDIS_URL": "redis://user:secret/x@127.0.0.1:6379"},
    ],
    ids=lambda setting: next(iter(setting)),
)
def test_a_bad_setting_gets_one_line_that_names_it(server, setting):
    result = server.command("serve", "--port", "0", **setting)
    assert re.fullmatch(rf"{next(iter(setting))} .*\n", result.stderr)
    assert result.returncode == 1
    assert "secret" not in result.stderr


def test_a_tablet_on_the_home_network_needs_no_setting(server):
    tablet = {"Host": "192.168.1.20:8000", "Origin": "http://192.168.1.20:8000"}
    with httpx.Client(base_url=server.url, headers=tablet, trust_env=False) as browser:
        browser.headers["X-CSRFToken"] = browser.get("/").cookies["csrftoken"]
        browser.post("/api/session/")
        assert browser.post("/api/games/").status_code == 201


@pytest.mark.parametrize(
    "passed_on", [{"Host": "cards.example.org"}, {"Sec-Fetch-Site": "same-origin"}], ids=["host kept", "host replaced"]
)
def test_a_proxy_without_the_public_address_is_explained_and_logged_once(passed_on, caplog):
    auth.ask_for_public_url.cache_clear()
    browser, token = Client(enforce_csrf_checks=True), "a" * 32
    browser.cookies["csrftoken"] = token
    headers = {"Origin": "https://cards.example.org", "X-CSRFToken": token}
    assert browser.post("/api/session/", headers=headers).status_code == 401  # another site's page
    assert caplog.text == ""
    for _ in range(2):
        response = browser.post("/api/session/", headers=headers | passed_on)
        assert response.status_code == 400  # the page puts its own words on a 401
        assert "not set up" in response.json()["error"]["message"]
    assert caplog.text.count("ALASKA_PUBLIC_URL") == 1


def test_metrics_need_their_token_and_logs_hold_no_secret(server, tmp_path):
    assert server.http.get("/metrics", headers={"Authorization": "Bearer"}).status_code == 404
    with Server(tmp_path, ALASKA_METRICS_TOKEN="watcher") as site:
        player = site.script()
        view, code = player.start(deal="3"), player.post("/api/recovery-codes/").json()["code"]
        player.post(f"/api/games/{view['id']}/hint/")
        for path in (f"/api/{player.token}/", f"/deal/{code}/", "/metrics"):
            assert player.get(path).status_code == 404
        with site.game_socket(player, view) as socket:
            hear(socket)
            ask(socket, action(view, move=view["legal"][0]))
            metrics = site.http.get("/metrics", headers={"Authorization": "Bearer watcher"}).text
    for name in ["open_sockets", 'action_seconds_count{via="socket"}', 'solver_verdicts_total{verdict="winnable"}']:
        assert f"alaska_{name} 1.0" in metrics
    assert site.log.read_text() == ""


@pytest.mark.slow
def test_the_manuals_dump_of_a_live_postgresql_site_restores_whole(tmp_path, postgres):
    dump, restore = re.findall(r"^pg_(?:dump|restore) .*", (DOCS / "backups.md").read_text(), re.MULTILINE)
    path = f"{Path(find('pg_ctl')).resolve().parent}:{os.environ['PATH']}"

    def run(command, site):
        subprocess.run(["bash", "-c", command], env=site.env | {"PATH": path}, cwd=tmp_path, check=True)

    with Server(tmp_path, DATABASE_URL=new_database(postgres.url)) as live:
        player = live.script()
        player.win()
        view = player.act(player.start(deal="1"), move="4D-3D")
        eventually(lambda: player.record()["accuracy"]["games"], seconds=60)  # The win is assessed in the background.
        everything = ["/api/players/me/export/", "/api/stats/", "/api/stats/me/", "/api/deals/3/"]
        before = [player.get(each).json() for each in everything]
        run(dump, live)
        player.act(view, "undo")
    restored = Server(tmp_path, DATABASE_URL=new_database(postgres.url))
    run(restore, restored)
    with restored:
        player = restored.script(same_as=player)
        assert [player.get(each).json() for each in everything] == before
        assert player.act(view, "undo")["version"] == 2
        assert restored.script().win()["status"] == "won"
        restored.assert_totals_equal_a_recount()
    assert restored.log.read_text() == ""


@pytest.mark.parametrize("port", ["http", "-1", "65536", "tcp://127.0.0.1:8000"])
def test_a_port_variable_that_is_no_port_gets_one_line(server, port):
    result = server.command("serve", PORT=port)
    assert (result.returncode, result.stderr) == (1, "PORT must be a whole number from 0 to 65535.\n")


def test_the_port_variable_is_the_default_for_the_option(server):
    taken = str(server.port)
    assert f"port {taken}:" in server.command("serve", PORT=taken).stderr
    assert f"port {taken}:" in server.command("serve", "--port", taken, PORT="http").stderr
