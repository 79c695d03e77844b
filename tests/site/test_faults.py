import random
import shutil
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest
from websockets.exceptions import WebSocketException

from tests.lines import WINNING_LINE
from tests.players import action, any_action
from tests.server import Server, ask, hear, on_linux
from tests.services import eventually, new_database


class Persistent:
    """Wins deal 3 again and again, and resends whatever it had no answer to."""

    def __init__(self, site):
        self.site, self.player, self.pending = site, site.script(), None
        self.games, self.answers = [self.player.start(deal="3")], 0

    def play(self):
        with suppress(WebSocketException, OSError, httpx.TransportError):
            while True:
                if self.games[-1]["status"] == "won":
                    self.games.append(self.player.start(deal="3"))
                with self.site.game_socket(self.player, self.games[-1]) as socket:
                    assert hear(socket)["game"]["version"] - self.games[-1]["version"] in (0, bool(self.pending))
                    while (view := self.games[-1])["status"] == "playing":
                        self.pending = self.pending or action(view, move=WINNING_LINE[view["version"]])
                        answer = ask(socket, self.pending)
                        assert "error" not in answer, answer["error"]
                        self.games[-1], self.pending, self.answers = answer["game"], None, self.answers + 1

    def check(self, unanswered):
        for view in self.games:
            moves = [entry["move"] for entry in self.player.log(view)]
            assert moves == WINNING_LINE[: len(moves)]
            assert 0 <= len(moves) - view["version"] <= unanswered


def stop_under_load(site, players, how, answers):
    goal = sum(player.answers for player in players) + answers
    with ThreadPoolExecutor(len(players)) as pool:
        playing = [pool.submit(player.play) for player in players]
        try:
            eventually(lambda: sum(player.answers for player in players) >= goal)
        finally:
            site.stop(how)
        for each in playing:
            each.result()


@pytest.mark.slow
def test_twenty_kills_under_load_lose_and_double_no_answered_move(tmp_path):
    with Server(tmp_path) as site:
        players, generator = [Persistent(site) for _ in range(8)], random.Random(20)
        for _ in range(20):
            stop_under_load(site, players, signal.SIGKILL, generator.randint(10, 150))
            site.start()
        for player in players:
            player.check(unanswered=1)
        site.assert_totals_equal_a_recount()


@pytest.mark.slow
def test_sigterm_answers_every_move_that_it_stores(tmp_path):
    with Server(tmp_path) as site:
        players = [Persistent(site) for _ in range(16)]
        stop_under_load(site, players, signal.SIGTERM, 200)
        assert site.process.returncode == 0
        assert site.log.read_text() == ""
        site.start()
        for player in players:
            player.check(unanswered=0)


@pytest.mark.slow
def test_a_hundred_rest_clients_at_once_meet_no_locked_database(server):
    def play(_):
        player = server.script()
        return player.play(player.start(deal="3"), WINNING_LINE[:5])["version"]

    with ThreadPoolExecutor(100) as pool:
        assert set(pool.map(play, range(100))) == {5}


@pytest.mark.slow
@on_linux
def test_a_full_disk_is_reported_and_play_resumes_when_there_is_room(tmp_path):
    with Server(tmp_path, DATABASE_URL="", ALASKA_METRICS_TOKEN="watcher") as site:
        player = site.script()
        view = player.start(deal="1")
        move = action(view, move="4D-3D")
        site.limit_files(1)
        assert player.submit(view, move).json()["error"]["code"] == "unavailable"
        assert site.http.get("/healthz").status_code == 503
        site.limit_files(None)
        assert site.http.get("/healthz").status_code == 200
        assert player.submit(view, move).json()["game"]["version"] == len(player.log(view)) == 1
        metrics = site.http.get("/metrics", headers={"Authorization": "Bearer watcher"}).text
        assert "alaska_failed_writes_total 2.0" in metrics


@pytest.mark.slow
def test_a_client_that_stops_reading_cannot_grow_the_servers_memory(tmp_path):
    with Server(tmp_path) as site:
        player = site.script()
        view = player.start(deal="1")
        player.post(f"/api/games/{view['id']}/hint/")  # so that the solver has loaded
        before, sent = site.megabytes(), [0]
        with site.game_socket(player, view, max_queue=1, close_timeout=0.1) as socket:

            def flood():
                with suppress(WebSocketException, OSError):
                    while sent[0] < 200_000:  # 200 MB, and as much again in answers
                        socket.send(" " * 1000)
                        sent[0] += 1

            threading.Thread(target=flood, daemon=True).start()
            eventually(lambda: sent[0] == (time.sleep(1), sent[0])[1])
            assert sent[0] < 200_000
            assert site.megabytes() - before < 30
            assert player.act(view, move="4D-3D")["version"] == 1
            socket.socket.shutdown(2)


@pytest.mark.slow
def test_a_backup_of_a_live_site_restores_whole(tmp_path):
    with Server(tmp_path / "live", DATABASE_URL="") as site:
        player = site.script()
        won, view, done = player.win(), player.start(deal="1"), threading.Event()

        def keep_playing(view):
            while not done.is_set():
                view = player.submit(view, any_action(view)).json()["game"]

        with ThreadPoolExecutor(1) as pool:
            playing = pool.submit(keep_playing, view)
            copied = site.command("backup", str(tmp_path / "copy"))
            done.set()
            playing.result()
        assert copied.returncode == 0, copied.stderr
        assert "live database" in site.command("backup", str(site.folder / "alaska.sqlite3")).stderr
    restored = Server(tmp_path / "restored", DATABASE_URL="")
    shutil.copy(tmp_path / "copy", restored.folder / "alaska.sqlite3")
    with restored:
        player = restored.script(same_as=player)
        assert player.read(won) == won
        assert player.read(view)["version"] == len(player.log(view)) > 0
        restored.assert_totals_equal_a_recount()


@pytest.mark.slow
def test_a_site_moves_from_sqlite_to_postgresql(tmp_path, postgres):
    with Server(tmp_path, DATABASE_URL="") as old:
        player = old.script()
        player.win()
        view = player.start(daily=player.get("/api/daily/").json()["date"])
        view = player.act(view, move=view["legal"][0])
        eventually(lambda: player.record()["accuracy"]["games"], seconds=60)  # The win is assessed in the background.
        everything = ["/api/players/me/export/", "/api/stats/", "/api/stats/me/", "/api/daily/", "/api/deals/3/"]
        before = [player.get(path).json() for path in everything]
        old.add_staff()
    new = Server(tmp_path, DATABASE_URL=new_database(postgres.url))
    moved = new.command("move_to_postgres")
    assert moved.returncode == 0, moved.stderr
    assert "already contains a site" in new.command("move_to_postgres").stderr
    with new:
        player = new.script(same_as=player)
        assert [player.get(path).json() for path in everything] == before
        assert "createsuperuser" not in new.said
        assert player.act(view, "undo")["version"] == 2
        assert new.script().win()["status"] == "won"
        new.assert_totals_equal_a_recount()


@pytest.mark.slow
def test_processes_started_at_once_share_one_key_and_one_database(tmp_path):
    sites = [Server(tmp_path, fresh=True, DATABASE_URL="").launch() for _ in range(3)]
    try:
        player = sites[0].wait().script()
        view = player.start(deal="1")
        assert [site.wait().script(same_as=player).read(view) for site in sites[1:]] == [view, view]
        assert len((tmp_path / "secret_key").read_text()) == 67
        assert sites[0].log.read_text() == ""
    finally:
        for site in sites:
            site.stop()
