"""Every page, request and command, on a small site and a large one of synthetic games."""

import argparse
import re
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from tests.benchmarks.synthetic import KEEN_PLAYER, KEEN_TOKEN, fill
from tests.benchmarks.timing import timed
from tests.lines import LOSING_LINE
from tests.players import any_action
from tests.server import PASSWORD, Server, ask, hear

KEEN = SimpleNamespace(token=KEEN_TOKEN)
GROUP_BY = "SELECT day, level, source, assisted, count(*), count(won_at) FROM games_game WHERE day > ? GROUP BY 1,2,3,4"


def typical(call, *arguments, rounds=21):
    call(*arguments)
    return median(timed(call, *arguments)[1] for _ in range(rounds))


def measure(site, today):
    with closing(sqlite3.connect(site.folder / "alaska.sqlite3")) as database:
        scan = typical(lambda: database.execute(GROUP_BY, [str(today - timedelta(30))]).fetchall(), rounds=1)
    keen, other = site.script(same_as=KEEN), site.script()
    csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)"', site.http.get("/admin/login/").text)[1]
    site.http.post("/admin/login/", data={"username": "operator", "password": PASSWORD, "csrfmiddlewaretoken": csrf})
    site.http.cookies["alaska_player"] = KEEN.token
    won, lost = other.win(), other.play(other.start(deal="3"), LOSING_LINE)
    view = other.start(deal="1")

    def ok(call, *arguments):
        return lambda: call(*arguments).raise_for_status()

    def by_rest():
        view.update(other.submit(view, any_action(view)).json()["game"])

    admin = ["dashboard/", f"dashboard/?from={today - timedelta(364)}", "dashboard/export.csv", "games/game/"]
    admin += [
        "games/game/?q=1",
        f"games/game/?player__id__exact={KEEN_PLAYER}",
        "games/player/",
        f"stats/entry/?q={today}",
    ]
    pages = ["/", "/deal/1/", "/rules/", "/daily/", "/stats/", "/healthz", *(f"/admin/{path}" for path in admin)]
    reads = [f"daily/{today}/", "stats/me/", "stats/", "deals/1/", "games/", "schema/"]
    features = {
        **{path: ok(site.http.get, path) for path in pages},
        **{f"/api/{path}": ok(keen.get, f"/api/{path}") for path in reads},
        **{name: ok(other.get, f"/api/games/{won['id']}/{name}/") for name in ("log", "replay", "shortest")},
        **{name: ok(other.post, f"/api/games/{lost['id']}/{name}/") for name in ("hint", "outlook", "review")},
        **{f"new {name}": ok(other.post, f"/api/{name}/") for name in ("players", "games", "transfers")},
        "action by REST": by_rest,
    }
    times = {name: typical(call) for name, call in features.items()}
    with site.game_socket(other, view) as socket:
        hear(socket)
        times["action by socket"] = typical(lambda: view.update(ask(socket, any_action(view))["game"]))
    times["download"] = typical(ok(keen.get, "/api/players/me/export/"), rounds=1)
    times["plain GROUP BY, 30 days"] = scan
    with tempfile.TemporaryDirectory() as folder:
        times["alaska backup"] = timed(site.command, "backup", f"{folder}/copy")[1]
    board = keen.get(f"/api/daily/{today}/").json()
    print(
        f"keen player: {keen.record()['played']:,} games, place {board['me']['result']['place']:,} of {board['won']:,}"
    )
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--folder", type=Path, required=True, help="where the sites are kept; filling one is slow")
    parser.add_argument("--games", type=int, nargs="+", default=[100_000, 10_000_000])
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    columns = []
    for count in options.games:
        site = Server(options.folder / str(count), ALASKA_TIME_ZONE="UTC")
        if not (site.folder / "alaska.sqlite3").exists():
            fill(site, count, datetime.now(UTC), keen_games=count // 1000)
            rebuilt, took = timed(site.command, "rebuild_stats")
            assert rebuilt.returncode == 0, rebuilt.stderr
            print(f"rebuild_stats from nothing, {count:,} games: {took / 1000:.0f} s", flush=True)
            site.add_staff()
        with closing(sqlite3.connect(site.folder / "alaska.sqlite3")) as database:
            (last_day,) = database.execute("SELECT max(date) FROM stats_dailytotals").fetchone()
        with site:
            columns.append(measure(site, datetime.fromisoformat(last_day).date()))
    print(f"{'median ms':48}", *(f"{count:12,}" for count in options.games))
    for name in columns[0]:
        print(f"{name:48}", *(f"{column[name]:12,.1f}" for column in columns))


if __name__ == "__main__":
    main()
