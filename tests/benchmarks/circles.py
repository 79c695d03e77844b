"""1,000 players race in circles of ten, moving every three seconds; then a circle of 200 with a year of history."""

import asyncio
import gc
import random
import resource
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date, timedelta

import orjson

from tests.benchmarks.release import serving
from tests.benchmarks.sockets import Player, connect
from tests.benchmarks.timing import spread, timed
from tests.lines import WINNING_LINE
from tests.server import Server

PLAYERS, PAUSE, SECONDS = 1000, 3, 45


class Strip(Player):
    def _take(self, text):
        if not self.greeted.done():
            self.greeted.set_result(None)
        self.heard(orjson.loads(text))


def gather(site, size):
    """A circle around deal 3, and its members' scripts, games and ids."""
    scripts = [site.script() for _ in range(size)]
    views = [script.start(deal="3") for script in scripts]
    link = scripts[0].post("/api/circles/", {"nickname": "founder", "game": views[0]["id"]}).json()["link"]
    joined = [
        each.post("/api/circles/join/", {"code": link, "nickname": f"n{n}"}).json() for n, each in enumerate(scripts)
    ]
    return joined[0], list(zip(scripts, views, [each["me"] for each in joined], strict=True))


async def race(site, circles):
    loop, chance, moves, lags, reached = asyncio.get_running_loop(), random.Random(1), [], [], {}

    def step(player):
        player.act(type="move", move=WINNING_LINE[player.view["depth"]])

    def heard(player, answer, took):
        moves.append(took)
        view = answer["game"]
        progress = 21 - sum(column["down"] for column in view["columns"]), sum(view["foundations"].values())
        reached.setdefault((player.member, *progress), player.sent_at)
        loop.call_later(PAUSE - took / 1000, step, player)

    def watcher():
        seen = set()

        def hear(message):
            for key in {
                (row["member"], row["turned"], row["home"]) for row in message["standings"] if row["game"]
            } - seen:
                if key in reached:
                    seen.add(key)
                    lags.append(1000 * (time.perf_counter() - reached[key]))

        return hear

    players = []
    for circle, members in circles:
        for script, view, member in members:
            players.append(await connect(site.port, f"/ws/games/{view['id']}/", script.token, heard))
            players[-1].member, path = member, f"/ws/circles/{circle['id']}/?deal={circle['deals'][0]['id']}"
            await connect(site.port, path, script.token, watcher(), Strip)
    gc.disable()  # a pause here would be blamed on the server
    for player in players:
        loop.call_later(chance.random() * PAUSE, step, player)
    cpu = site.cpu_seconds()
    await asyncio.sleep(SECONDS)
    print(
        "moves   ", spread(moves), "\nprogress", spread(lags), f"\n{(site.cpu_seconds() - cpu) / SECONDS:.0%} of a core"
    )


def add_a_year(site, circle, members):
    """Synthetic: each member has a copy of their one game for every daily, and for a deal shared each day."""
    for script, view, _member in members:
        script.act(view, move=WINNING_LINE[0])
    with closing(sqlite3.connect(site.folder / "alaska.sqlite3", timeout=60)) as database, database:
        today = date.fromisoformat(circle["daily"]["date"])
        names = [row[1] for row in database.execute("PRAGMA table_info(games_game)") if row[1] != "id"]
        ids = ", ".join(view["id"] for _script, view, _member in members)
        for back in reversed(range(365)):
            day = today - timedelta(back)
            for changed in ({"deal": 10**18 + back, "daily": f"'{day}'"}, {"deal": 1000 + back}):
                values = ", ".join(str({"left_at": "acted_at", **changed}.get(name, name)) for name in names)
                database.execute(
                    f"INSERT INTO games_game ({', '.join(names)}) SELECT {values} FROM games_game WHERE id IN ({ids})"
                )
            row = [circle["id"], 1000 + back, "alaska", "classic", str(day)]
            database.execute(
                "INSERT INTO games_shareddeal (circle_id, deal, variant, level, day) VALUES (?, ?, ?, ?, ?)", row
            )


def main():
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    with serving(Server.program) as site, ThreadPoolExecutor(4) as pool:
        asyncio.run(race(site, list(pool.map(lambda _: gather(site, 10), range(PLAYERS // 10)))))
    with serving(Server.program) as site:
        circle, members = gather(site, 200)
        add_a_year(site, circle, members)
        site.http.cookies["alaska_player"] = members[0][0].token
        for path in (f"/circles/{circle['id']}/", f"/api/circles/{circle['id']}/"):
            print(path, spread([timed(lambda path=path: site.http.get(path).raise_for_status())[1] for _ in range(40)]))


if __name__ == "__main__":
    main()
