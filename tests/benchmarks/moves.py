"""Moves a second over sockets, beside the baseline's echo and textbook consumers, and the cost of long games."""

import argparse
import asyncio
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path
from statistics import median

import psutil

from tests.benchmarks.sockets import connect, step
from tests.players import action
from tests.server import Server, ask, hear
from tests.services import eventually, free_port, is_listening

BASELINES = Path(__file__).with_name("baselines")


@contextmanager
def baseline(scratch):
    port, settings = free_port(), {"BASELINE_DB": f"{scratch}/baseline.sqlite3", "PYTHONDONTWRITEBYTECODE": "1"}
    command = [Path(sys.executable).with_name("daphne"), "-v", "0", "-p", str(port), "server:application"]
    with subprocess.Popen(command, cwd=BASELINES, env=os.environ | settings) as process:
        try:
            eventually(lambda: is_listening(port))
            yield port, process.pid
        finally:
            process.kill()


def games(site, count):
    players = [site.script() for _ in range(count)]
    return [(f"/ws/games/{each.start(deal=str(100 + n))['id']}/", each.token) for n, each in enumerate(players)]


async def load(port, pid, sockets, seconds):
    """Each socket sends its next action as soon as the last is answered."""
    times, errors, server = [], [], psutil.Process(pid)

    def heard(player, answer, took):
        (errors if "error" in answer else times).append(took)
        step(player)

    players = [await connect(port, path, token, heard) for path, token in sockets]
    for player in players:
        step(player)
    await asyncio.sleep(1)
    times.clear()
    began, cpu = time.perf_counter(), sum(server.cpu_times()[:2])
    await asyncio.sleep(seconds)
    result = len(times) / (time.perf_counter() - began), 1000 * (sum(server.cpu_times()[:2]) - cpu) / len(times)
    for player in players:
        player.transport.close()
    assert not errors
    return (*result, median(times))


def throughput(site, theirs, count, seconds, rounds):
    results = {"echo": [], "textbook": [], "ours": []}
    for _ in range(rounds):
        for name, found in results.items():
            where = (site.port, site.process.pid) if name == "ours" else theirs
            sockets = games(site, count) if name == "ours" else [(f"/{name}/", "")] * count
            found.append(asyncio.run(load(*where, sockets, seconds)))
            time.sleep(1)
    medians = {name: [*map(median, zip(*found, strict=True))] for name, found in results.items()}
    for name, (rate, cpu, latency) in medians.items():
        print(f"{count:4} sockets  {name:9}{rate:7,.0f} a second  {cpu:.3f} ms CPU each  median {latency:.2f} ms")
    print(*(f"  {medians['ours'][0] / medians[name][0]:.2f} times the {name}" for name in ("textbook", "echo")))


def long_game(site):
    """A line 5,000 moves deep and one 10 deep, timed turn about. The 9 of clubs goes to and fro."""
    players, times = {10: site.script(), 5000: site.script()}, {10: [], 5000: []}
    views = {depth: player.start(deal="1") for depth, player in players.items()}
    with site.game_socket(players[10], views[10]) as short, site.game_socket(players[5000], views[5000]) as long:
        sockets = {10: short, 5000: long}
        for depth, socket in sockets.items():
            hear(socket)
            for index in range(depth - 1):
                views[depth] = ask(socket, action(views[depth], move=("9C-8C", "9C-TC")[index % 2]))["game"]
            assert views[depth]["depth"] == depth - 1
        for _ in range(300):
            for depth, socket in sockets.items():
                began = time.perf_counter()
                moved = ask(socket, action(views[depth], move="9C-TC"))["game"]
                times[depth].append(1000 * (time.perf_counter() - began))
                views[depth] = ask(socket, action(moved, "undo"))["game"]
    early, late = map(median, times.values())
    print(f"move 10: {early:.2f} ms; move 5,000: {late:.2f} ms; {late / early:.2f} times")


def storage(site):
    with closing(sqlite3.connect(site.folder / "alaska.sqlite3")) as database:
        (size,) = database.execute("SELECT sum(pgsize) FROM dbstat WHERE name LIKE '%logentry%'").fetchone()
        (count,) = database.execute("SELECT count(*) FROM games_logentry").fetchone()
    print(f"a stored action, with its index: {size / count:.1f} bytes over {count:,} actions")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=6)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder) as site, baseline(folder) as theirs:
        player = site.script()
        player.post(f"/api/games/{player.start(deal='3')['id']}/hint/")  # so that the solver has loaded
        for count in (100, 1):
            throughput(site, theirs, count, options.seconds, options.rounds)
        long_game(site)
        storage(site)


if __name__ == "__main__":
    main()
