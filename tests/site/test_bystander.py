"""What one client does must not hold up another, or the server's stop. Speed itself is for the benchmarks."""

import asyncio
import signal
import socket
import sqlite3
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import httpx
import pytest

from alaska_site.protocols import REQUEST_SECONDS
from games import lanes, limits
from games.errors import Refusal
from games.models import Daily, Player
from games.services.daily import make_ahead
from games.store import writer as writing
from tests.players import action
from tests.server import Server, ask, hear
from tests.services import eventually, free_port, is_listening

# The compiler's process waits until the server has gone.
NEVER_COMPILES = """import os, sys, time
if "games.engine.solver.warm" in sys.orig_argv:
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(0)
"""


def on_a_loop(coroutine):
    with ThreadPoolExecutor(1) as own:  # Playwright may have left a loop running on this thread
        return own.submit(asyncio.run, coroutine).result()


def costly(lane, work):
    return lambda: (lanes.need(lane), work())[1]


def test_a_lane_takes_clients_in_turn_refuses_past_its_bound_and_leaves_views_free():
    lane, gate, order = lanes.Lane("test", 1), threading.Event(), []
    hog, bystander = lanes.Client("here", "hog"), lanes.Client("here", "bystander")

    async def crowd():
        asked = []
        for client, work in [
            (hog, gate.wait),
            *[(hog, lambda: order.append("hog"))] * 99,
            (bystander, lambda: order.append("bystander")),
        ]:
            asked.append(asyncio.ensure_future(lanes.run(client, costly(lane, work))))
            await asyncio.sleep(0.002)
        assert await lanes.run(hog, lambda: "a cheap view") == "a cheap view"
        await asyncio.sleep(0.2)
        gate.set()
        return await asyncio.gather(*asked, return_exceptions=True)

    refused = [each.code for each in on_a_loop(crowd()) if isinstance(each, Refusal)]
    assert refused == ["throttled"] * (100 - lanes.PLACES_PER_CLIENT)
    assert order == ["hog", "bystander", "hog", "hog"]


def run_views(views):
    async def crowd():
        return await asyncio.gather(*(lanes.run(lanes.Client(str(n), ""), view) for n, view in enumerate(views)))

    return on_a_loop(crowd())


def test_views_work_one_at_a_time_but_wait_side_by_side(monkeypatch):
    monkeypatch.setattr(lanes, "_HEAD_START_SECONDS", 60)
    working, all_waiting = [], threading.Barrier(8, timeout=10)

    def view():
        working.append(None)
        time.sleep(0.005)
        at_once = len(working)
        working.pop()
        writing.before_waiting()
        all_waiting.wait()
        return at_once

    assert run_views([view] * 8) == [1] * 8


def test_a_view_that_is_stuck_does_not_keep_the_next_from_beginning():
    begun = threading.Event()
    assert run_views([partial(begun.wait, 10), begun.set]) == [True, None]


def test_made_up_tokens_gain_an_address_no_more_turns():
    lane, gate, order = lanes.Lane("test", 1), threading.Event(), []

    async def crowd():
        clients = [*(lanes.Client("hog", str(n)) for n in range(9)), lanes.Client("bystander", "")]
        turns = [lane.turn(lanes.Client("first", ""), gate.wait)]
        turns += [lane.turn(client, partial(order.append, client.address)) for client in clients]
        await asyncio.gather(*turns, asyncio.to_thread(gate.set))

    on_a_loop(crowd())
    assert order.index("bystander") == 1


def test_work_for_a_client_that_has_gone_stops_or_never_starts():
    lane, started, client, ran = lanes.Lane("test", 1), threading.Event(), lanes.Client("", ""), []

    def endless():
        started.set()
        while True:
            lanes.breathe()

    async def leave():
        asked = [asyncio.ensure_future(lane.turn(client, work)) for work in (endless, lambda: ran.append(1))]
        await asyncio.to_thread(started.wait)
        for each in reversed(asked):
            each.cancel()
        return await lane.turn(client, lambda: "free")

    assert on_a_loop(leave()) == "free"
    assert not ran


@pytest.fixture(scope="module")
def long_game(server):
    player = server.script()
    view = player.start(deal="1")
    with server.game_socket(player, view) as tab:
        hear(tab)
        for index in range(700):
            view = ask(tab, action(view, move=("9C-8C", "9C-TC")[index % 2]))["game"]
    return player, view


def test_a_long_replay_and_export_arrive_whole_in_pieces(long_game):
    player, view = long_game
    replay = player.get(f"/api/games/{view['id']}/replay/").json()
    assert len(replay["frames"]) == len(replay["moves"]) + 1 == 701
    assert replay["frames"][-1]["columns"] == view["columns"]
    assert player.get("/api/players/me/export/").json()["games"][0]["log"] == player.log(view)


def test_cancelled_downloads_leave_no_thread_or_place_behind(server, long_game):
    player, _view = long_game
    request = f"GET /api/players/me/export/ HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {player.token}\r\n\r\n"
    for _ in range(60):
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.sendall(request.encode())
            client.recv(1)
    eventually(lambda: player.get("/api/players/me/export/").status_code == 200)


def test_long_jumps_have_an_allowance(script, rate_limits, monkeypatch):
    monkeypatch.setattr(limits.STEPS, "most", 5)
    view = script.act(script.play(script.start(deal="1"), ["9C-8C", "9C-TC"] * 2), "restart")
    assert script.submit(view, action(view, "recall")).json()["error"]["code"] == "throttled"
    assert script.act(view, "redo")["depth"] == 1


def test_todays_and_tomorrows_dailies_are_made_unasked(database, clock):
    make_ahead()
    assert [str(daily.date) for daily in Daily.objects.order_by("date")] == ["2026-03-11", "2026-03-12"]


def test_sigterm_ends_a_server_with_busy_clients_and_a_hint_that_waits_for_the_compiler(tmp_path):
    (blocked := tmp_path / "blocked").mkdir()
    (blocked / "sitecustomize.py").write_text(NEVER_COMPILES)
    site = Server(tmp_path / "site", ALASKA_COMPILED_DIR=str(tmp_path / "none"), PYTHONPATH=str(blocked)).start()
    player, answered = site.script(), []
    view = player.start(deal="3")

    def keep_asking(method, path):
        with suppress(httpx.HTTPError):
            while True:
                answered.append(site.http.request(method, path, headers=player.headers).status_code)

    with ThreadPoolExecutor(20) as pool:
        for _ in range(16):
            pool.submit(keep_asking, "POST", f"/api/games/{view['id']}/hint/")
        eventually(lambda: 429 in answered)
        assert site.http.get("/stats/", headers={"Cookie": f"alaska_player={player.token}"}).status_code == 200
        for _ in range(4):
            pool.submit(keep_asking, "GET", "/api/games/")
        eventually(lambda: 200 in answered)
        site.process.terminate()
        assert site.process.wait(30) == 0
    site.process.stdout.close()


# Collects only when it is signalled, and then logs how many sockets' parts nothing but a collection would have freed.
COUNTS_GARBAGE = """import gc, signal, sys
def count(*_):
    gc.set_debug(gc.DEBUG_SAVEALL)
    gc.collect()
    found = sum(type(each).__name__.startswith("Bounded") for each in gc.garbage)
    print("garbage:", found, file=sys.stderr, flush=True)
gc.disable()
signal.signal(signal.SIGUSR1, count)
"""


@pytest.mark.slow
def test_closed_sockets_are_freed_without_a_collection(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(COUNTS_GARBAGE)
    with Server(tmp_path / "site", PYTHONPATH=str(tmp_path)) as site:
        player = site.script()
        view = player.start(deal="1")
        for _ in range(50):
            with site.game_socket(player, view) as tab:
                hear(tab)
        time.sleep(2.5)  # Daphne lets go of closed connections once a second
        site.process.send_signal(signal.SIGUSR1)
        eventually(lambda: "garbage:" in site.log.read_text())
    assert "garbage: 0" in site.log.read_text()


@pytest.mark.slow
def test_a_request_that_trickles_is_dropped(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=1) as client:
        client.sendall(b"GET / HTTP/1.1\r\n")
        with pytest.raises(ConnectionError):  # noqa: PT012
            for _ in range(REQUEST_SECONDS * 3):
                client.sendall(b"A: b\r\n")
                with suppress(TimeoutError):
                    client.recv(1)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize("fault", ["dies", "hangs"])
def test_a_writer_that_fails_is_reported_and_replaced(database, monkeypatch, caplog, fault):
    monkeypatch.setattr(writing, "STUCK_SECONDS", 1.5)
    released = threading.Event()

    def job(batch):
        Player.objects.create()
        return released.wait() if fault == "hangs" else sys.exit()

    with pytest.raises(Refusal, match="cannot reach"):
        writing.writer.run(job)
    writing.writer.run(lambda batch: Player.objects.create())
    released.set()
    assert "is replaced" in caplog.text
    assert writing.writer.run(lambda batch: Player.objects.count()) == 1


def test_healthz_does_not_wait_for_a_database_that_is_locked(tmp_path):
    with Server(tmp_path, DATABASE_URL="") as site:
        with closing(sqlite3.connect(tmp_path / "alaska.sqlite3", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert site.http.get("/healthz", timeout=8).status_code == 503  # SQLite itself would wait ten seconds
        eventually(lambda: site.http.get("/healthz").status_code == 200)


def test_the_site_is_whole_under_another_launcher(tmp_path):
    site, port = Server(tmp_path, DATABASE_URL=""), free_port()
    with closing(sqlite3.connect(tmp_path / "alaska.sqlite3", isolation_level=None)) as database:
        database.execute("DELETE FROM games_daily")
        command = [Path(sys.executable).with_name("daphne"), "-v0", "-p", str(port), "alaska_site.asgi:application"]
        with subprocess.Popen(command, env=site.env) as daphne, httpx.Client(trust_env=False) as site.http:
            try:
                eventually(lambda: is_listening(port))
                site.http.base_url = f"http://127.0.0.1:{port}"
                assert site.script().start()["version"] == 0
                assert site.http.get("/static/css/table.css").status_code == 200
                eventually(lambda: database.execute("SELECT count(*) FROM games_daily").fetchone() == (2,))
            finally:
                daphne.kill()
