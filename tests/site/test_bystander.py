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
from pathlib import Path

import httpx
import psutil
import pytest
from asgiref.sync import ThreadSensitiveContext, sync_to_async

from alaska_site.protocols import REQUEST_SECONDS
from games.common import clients, limits, queues
from games.common.clients import Client
from games.common.errors import RequestError
from games.models import Daily, Player
from games.services.daily import make_ahead
from games.store import writer as writing
from tests.players import action
from tests.server import Server, ask, hear
from tests.services import eventually, free_port, is_listening

# The compiler's process waits until the server has gone.
NEVER_COMPILES = """import os, sys, time
if "games.engine.solver.precompile" in sys.orig_argv:
    parent = os.getppid()
    while os.getppid() == parent:
        time.sleep(0.1)
    os._exit(0)
"""


def on_a_loop(coroutine):
    with ThreadPoolExecutor(1) as own:  # Playwright may have left a loop running on this thread
        return own.submit(asyncio.run, coroutine).result()


async def request(client, view):
    """As the server runs a view: when it is admitted, on a thread of its own."""
    async with clients.admit(client), ThreadSensitiveContext():
        return await sync_to_async(view)()


class Blocked:
    """A queue whose one thread is busy until `finish`. Work is added in a known order, and notes when it runs."""

    def __init__(self):
        self.queue, self.free, self.order, self.waiting = queues.WorkQueue("test", 1), threading.Event(), [], []

    async def add(self, client, name, gone=False):
        async def read(work):
            async with clients.admit(client) as active:
                active.disconnected = gone
                return [piece async for piece in self.queue.stream(work())]

        def work():
            self.free.wait()
            self.order.append(name)
            yield from ()

        self.waiting.append(asyncio.ensure_future(read(work)))
        for _ in range(3):  # enough turns of the loop for it to join the queue and give up its permits
            await asyncio.sleep(0)

    async def finish(self):
        self.free.set()
        outcomes = await asyncio.gather(*self.waiting, return_exceptions=True)
        errors = [each for each in outcomes if isinstance(each, Exception)]
        assert all(isinstance(each, RequestError) for each in errors), errors
        return [each.code for each in errors]


@pytest.fixture
def blocked(monkeypatch):
    # To keep their order known, these tests start streams on the event loop, where a view would use its thread.
    # Starting one closes the connection to PostgreSQL, which Django would refuse there.
    monkeypatch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
    return Blocked()


def test_a_queue_takes_clients_in_turn_refuses_past_its_bound_and_leaves_cheap_requests_free(blocked):
    async def crowd():
        hog = Client("here", "hog")
        for _ in range(100):
            await blocked.add(hog, "hog")
        await blocked.add(Client("here", "bystander"), "bystander")
        assert await request(hog, lambda: "a cheap view") == "a cheap view"
        return await blocked.finish()

    assert on_a_loop(crowd()) == ["throttled"] * (100 - queues.SLOTS_PER_CLIENT)
    assert blocked.order.index("bystander") <= 2


def test_made_up_tokens_gain_an_address_no_more_turns(blocked):
    async def crowd():
        for number in range(9):
            await blocked.add(Client("hog", str(number)), "hog")
        await blocked.add(Client("bystander", ""), "bystander")
        await blocked.finish()

    on_a_loop(crowd())
    assert blocked.order.index("bystander") <= 2


def test_work_for_a_client_that_has_gone_never_starts(blocked):
    async def crowd():
        await blocked.add(Client("here", "gone"), "gone", gone=True)
        await blocked.add(Client("here", "waiting"), "waiting")
        await blocked.finish()

    on_a_loop(crowd())
    assert blocked.order == ["waiting"]


def test_a_player_has_two_requests_worked_on_at_a_time():
    async def crowd():
        working, most = set(), 0

        async def one(number):
            nonlocal most
            async with clients.admit(Client("here", "player")):
                working.add(number)
                await asyncio.sleep(0)
                most = max(most, len(working))
                working.remove(number)

        await asyncio.gather(*map(one, range(10)))
        return most

    assert on_a_loop(crowd()) == 2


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


def test_cancelled_downloads_leave_no_thread_or_slot_behind(server, long_game):
    player, _view = long_game
    assert player.get("/api/players/me/export/").status_code == 200  # which starts the queue's own thread
    threads = psutil.Process(server.process.pid).num_threads
    before = threads()
    request = f"GET /api/players/me/export/ HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {player.token}\r\n\r\n"
    for _ in range(60):
        with socket.create_connection(("127.0.0.1", server.port)) as client:
            client.sendall(request.encode())
            client.recv(1)
    eventually(lambda: threads() <= before)
    assert player.get("/api/players/me/export/").status_code == 200


def exchange(server, request):
    """The head and the body of the response, exactly as they were sent."""
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(f"{request}\r\nHost: a\r\nAccept-Encoding: gzip\r\nConnection: close\r\n\r\n".encode())
        return client.makefile("rb").read().split(b"\r\n\r\n", 1)


def test_head_and_options_have_no_body(server, long_game):
    export = f"HEAD /api/players/me/export/ HTTP/1.1\r\nAuthorization: Bearer {long_game[0].token}"
    for request in (export, "OPTIONS /rules/ HTTP/1.1"):
        head, body = exchange(server, request)
        assert (head.split()[1], body) == (b"200", b"")


@pytest.mark.parametrize("path", ["/rules/", "/privacy/", "/nowhere/"])
def test_no_shared_cache_may_store_a_response_that_sets_the_players_cookie(server, long_game, path):
    response = httpx.get(server.url + path, cookies={"alaska_player": long_game[0].token}, trust_env=False)
    assert response.cookies["alaska_player"] == long_game[0].token
    assert "private" in response.headers["Cache-Control"]


@pytest.mark.slow
def test_the_limit_on_new_players_also_holds_for_a_request_that_needs_the_solver(tmp_path):
    with Server(tmp_path, ALASKA_RATE_LIMITS="on", REDIS_URL="") as site:
        csrf = {"X-CSRFToken": site.http.get("/").cookies["csrftoken"]}
        # Enough to use up the limit even if its window of time ends part way.
        assert any(
            site.http.post("/api/players/").status_code == 429
            for _ in range(2 * limits.NEW_PLAYERS_BY_ADDRESS.most + 2)
        )
        response = site.http.post("/api/seat/", json={"order": {"daily": "2021-01-01"}}, headers=csrf)
    assert response.status_code == 429


@pytest.mark.slow
def test_a_solver_that_cannot_be_written_to_disk_is_reported_as_unavailable(tmp_path):
    (not_a_folder := tmp_path / "file").touch()
    with Server(tmp_path / "site", ALASKA_COMPILED_DIR=str(not_a_folder / "compiled")) as site:
        player = site.script()
        assert player.post(f"/api/games/{player.start(deal='3')['id']}/hint/").status_code == 503


def test_long_jumps_have_an_allowance(script, rate_limits, monkeypatch):
    monkeypatch.setattr(limits.STEPS, "most", 5)
    view = script.act(script.play(script.start(deal="1"), ["9C-8C", "9C-TC"] * 2), "restart")
    assert script.submit(view, action(view, "recall")).json()["error"]["code"] == "throttled"
    assert script.act(view, "redo")["depth"] == 1


def test_todays_and_tomorrows_dailies_are_made_unasked(database, clock):
    make_ahead()
    assert [str(daily.date) for daily in Daily.objects.order_by("date")] == ["2026-03-11", "2026-03-12"]


@pytest.mark.slow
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
    ours = [each for each in gc.garbage if type(each).__name__.startswith("Bounded")]
    # Django's handler leaves a cycle for each ordinary request, but those are short-lived and soon collected.
    found = sum(not getattr(each, "uri", b"").startswith(b"/api/") for each in ours)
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

    with pytest.raises(RequestError, match="not available"):
        writing.writer.run(job)
    writing.writer.run(lambda batch: Player.objects.create())
    released.set()
    assert "Starting a new one" in caplog.text
    assert writing.writer.run(lambda batch: Player.objects.count()) == 1


@pytest.mark.slow
def test_healthz_does_not_wait_for_a_database_that_is_locked(tmp_path):
    with Server(tmp_path, DATABASE_URL="") as site:
        with closing(sqlite3.connect(tmp_path / "alaska.sqlite3", isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            assert site.http.get("/healthz", timeout=8).status_code == 503  # SQLite itself would wait ten seconds
        eventually(lambda: site.http.get("/healthz").status_code == 200)


@pytest.mark.slow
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
                assert site.http.get("/static/css/theme.css").status_code == 200
                eventually(lambda: database.execute("SELECT count(*) FROM games_daily").fetchone() == (2,))
            finally:
                daphne.kill()
