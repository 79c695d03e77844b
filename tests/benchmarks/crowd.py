"""Thousands of connected players, each moving every five seconds, with a hint before one move in fifty."""

import argparse
import asyncio
import gc
import random
import resource
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext

import psutil
import psycopg

from tests.benchmarks.sockets import connect, step
from tests.benchmarks.timing import spread, timed
from tests.server import Server
from tests.services import Postgres, Redis

PAUSE, SHARE_OF_HINTS = 5, 0.02


async def play(site, games, seconds):
    loop, generator, over = asyncio.get_running_loop(), random.Random(5), asyncio.Event()
    times, hints, outcomes, memory, server = [], [], Counter(), 0, psutil.Process(site.process.pid)

    def heard(player, answer, took):
        times.append(took)
        outcomes["error" if "error" in answer else "answered"] += 1
        loop.call_later(PAUSE - took / 1000, turn, player)

    def hint(player):
        response, took = timed(player.script.post, f"/api/games/{player.view['id']}/hint/")
        hints.append(took)
        outcomes[f"hint {response.json().get('verdict', 'error')}"] += 1

    def turn(player):
        if over.is_set():
            return
        if generator.random() < SHARE_OF_HINTS:
            loop.run_in_executor(None, hint, player).add_done_callback(lambda _: step(player))
        else:
            step(player)

    players, began = [], time.monotonic()
    for script, view in games:
        players.append(await connect(site.port, f"/ws/games/{view['id']}/", script.token, heard))
        players[-1].script = script
    print(f"connected {len(players):,} in {time.monotonic() - began:.0f} s")
    gc.disable()  # a pause here would be blamed on the server
    for player in players:
        loop.call_later(generator.random() * PAUSE, turn, player)
    cpu = sum(server.cpu_times()[:2])
    for _ in range(seconds):
        await asyncio.sleep(1)
        memory = max(memory, site.megabytes())
    over.set()
    print("moves", spread(times))
    print("hints", spread(hints))
    print(f"{dict(outcomes)}; sockets lost {sum(player.lost for player in players)}")
    print(f"server: {memory:.0f} MB at most, {(sum(server.cpu_times()[:2]) - cpu) / seconds:.0%} of a core")


@contextmanager
def servers():
    with Postgres() as postgres, Redis() as redis:
        yield {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        with psycopg.connect(postgres.url) as database:
            query = "SELECT pg_total_relation_size('games_logentry') / count(*) FROM games_logentry"
            print(f"a stored action, with its index: {database.execute(query).fetchone()[0]} bytes")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=5000)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--servers", action="store_true", help="on a throwaway PostgreSQL and Redis")
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with (
        servers() if options.servers else nullcontext({}) as settings,
        tempfile.TemporaryDirectory() as folder,
        Server(folder, **settings) as site,
        ThreadPoolExecutor(8) as pool,
    ):

        def sit_down(number):
            script = site.script()
            return script, script.start(deal=str(100_000 + number))

        asyncio.run(play(site, list(pool.map(sit_down, range(options.players))), options.seconds))


if __name__ == "__main__":
    main()
