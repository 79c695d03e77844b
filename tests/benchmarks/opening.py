"""The daily's opening: 2,000 watch the leaderboard, 1,000 play, five win each second, and ten pages a second load."""

import argparse
import asyncio
import gc
import random
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import cycle

import httpx

from tests.benchmarks.release import programs, serving
from tests.benchmarks.sockets import Player, connect, step
from tests.benchmarks.timing import spread, timed
from tests.lines import winning_line

WATCHERS, PLAYERS, WINS_A_SECOND, PAUSE = 2000, 1000, 5, 3


class Watcher(Player):
    messages = 0

    def _take(self, text):
        Watcher.messages += 1
        if not self.greeted.done():
            self.greeted.set_result(None)


async def one_move_from_winning(site, script, view, line, detours):
    """The detours give the wins different scores."""
    answered = asyncio.Queue()
    player = await connect(site.port, f"/ws/games/{view['id']}/", script.token, lambda *_: answered.put_nowait(1))
    there_and_back = [{"type": "move", "move": line[0]}, {"type": "undo"}]
    for action in [*there_and_back * detours, *({"type": "move", "move": move} for move in line[:-1])]:
        player.act(**action)
        await answered.get()
    return player


async def run(site, games, line, seconds):
    loop, chance, moves, pages, over = asyncio.get_running_loop(), random.Random(1), [], [], False

    def heard(player, answer, took):
        assert "error" not in answer, answer
        moves.append(took)
        if player.view["status"] != "won":
            loop.call_later(PAUSE - took / 1000, lambda: over or step(player))

    winners = await asyncio.gather(
        *(one_move_from_winning(site, *game, line, int(100 * chance.random() ** 2)) for game in games[PLAYERS:])
    )
    players = [await connect(site.port, f"/ws/games/{v['id']}/", s.token, heard) for s, v in games[:PLAYERS]]
    for _ in range(WATCHERS // 500):
        await asyncio.gather(*(connect(site.port, "/ws/daily/", "", None, Watcher) for _ in range(500)))
    gc.disable()  # a pause here would be blamed on the server
    for player in players:
        loop.call_later(chance.random() * PAUSE, step, player)
    for index, winner in enumerate(winners):
        winner.heard = heard
        loop.call_later(index / WINS_A_SECOND, lambda winner=winner: winner.act(type="move", move=line[-1]))
    cpu, heard_before, began = site.cpu_seconds(), Watcher.messages, time.monotonic()
    with httpx.Client(base_url=site.url, timeout=120, trust_env=False) as browser, ThreadPoolExecutor(50) as pool:
        browser.cookies["alaska_player"] = games[-1][0].token
        for index, path in zip(range(10 * seconds), cycle(["/daily/", "/", "/daily/", "/stats/"])):
            pool.submit(lambda path: pages.append(timed(browser.get, path)[1]), path)
            await asyncio.sleep(began + (index + 1) / 10 - time.monotonic())
        over, cpu = True, (site.cpu_seconds() - cpu) / seconds
    each = (Watcher.messages - heard_before) / WATCHERS
    print("  moves", spread(moves), "\n  pages", spread(pages))
    print(f"  {each:.0f} messages a watcher, {cpu:.0%} of a core, {site.megabytes():.0f} MB")
    gc.enable()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--only", choices=["0.2.0", "now"])
    options = parser.parse_args()
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    for name, program in programs().items():
        if options.only in (None, name):
            with serving(program) as site, ThreadPoolExecutor(8) as pool:
                today = site.http.get("/api/daily/").json()["date"]
                scripts = pool.map(lambda _: site.script(), range(PLAYERS + WINS_A_SECOND * options.seconds))
                games = list(pool.map(lambda script, today=today: (script, script.start(daily=today)), scripts))
                with closing(sqlite3.connect(site.folder / "alaska.sqlite3")) as database:
                    (secret,) = database.execute("SELECT deal FROM games_daily WHERE date = ?", [today]).fetchone()
                print(name, flush=True)
                asyncio.run(run(site, games, winning_line(games[0][1], secret), options.seconds))


if __name__ == "__main__":
    main()
