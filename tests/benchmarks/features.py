"""Every page, request and command, on a small site and a large one of synthetic games.

A request is timed once and then 21 times more, because the first may do work that the server then keeps.
A command is timed once, with its start-up.
"""

import argparse
import re
import sqlite3
import subprocess
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import count
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from tests.benchmarks.circles import gather
from tests.benchmarks.synthetic import KEEN_PLAYER, KEEN_TOKEN, add_lines, fill
from tests.benchmarks.timing import timed, wait_until_idle
from tests.lines import LOSING_LINE, WINNING_LINE
from tests.players import action, any_action
from tests.server import PASSWORD, Server, ask, hear

GROUP_BY = "SELECT day, level, source, assisted, count(*), count(won_at) FROM games_game WHERE day > ? GROUP BY 1,2,3,4"
PAST_DAILY = "2020-01-06"  # This is before the synthetic year, so the site grades a deal that the expert wins.


def first_and_median(call):
    first, *rest = (timed(call)[1] for _ in range(22))
    return first, median(rest)


def ok(call, *arguments):
    return lambda: call(*arguments).raise_for_status()


def pages(site, player, paths):
    """Ids and dates are left out of the names, so that every site has the same rows."""

    def get(path):
        site.http.cookies["alaska_player"] = player.token
        return site.http.get(path)

    return {re.sub(r"(?<=[/=])[\d-]+", "N", path): ok(get, path) for path in paths}


def public_pages(site, keen):
    paths = ["/", "/de/", "/deal/1/", "/rules/", "/about/alaska/", "/lessons/", "/lesson/", "/lesson/chain/"]
    return pages(site, keen, [*paths, "/privacy/", "/transfer/", "/sitemap.xml", "/healthz"])


def statistics(site, keen, today):
    reads = ["daily/", "stats/me/", "stats/", "deals/1/", "games/", "games/?only=unfinished", "schema/"]
    return {
        **pages(site, keen, ["/stats/", "/daily/", f"/daily/{today}/play/"]),
        **{f"/api/{path}": ok(keen.get, f"/api/{path}") for path in reads},
        "download my data": ok(keen.get, "/api/players/me/export/"),
    }


def past_daily(site):
    player = site.script()
    return {
        "give up a past daily": ok(player.post, f"/api/daily/{PAST_DAILY}/concession/"),
        **pages(site, player, [f"/daily/{PAST_DAILY}/", f"/daily/{PAST_DAILY}/expert/"]),
    }


def games(site):
    player = site.script()
    won, lost = player.win()["id"], player.play(player.start(deal="3"), LOSING_LINE)["id"]
    fresh, view = player.start(level="normal")["id"], player.start(deal="1")
    shown, hidden = (site.command("deal", "3", *flags).stdout for flags in ([], ["--hide"]))
    attempt = {"number": 1, "moves": WINNING_LINE[:1]}
    return {
        "action by REST": lambda: view.update(player.submit(view, any_action(view)).json()["game"]),
        **{name: ok(player.get, f"/api/games/{won}/{name}/") for name in ("log", "replay", "shortest")},
        **{name: ok(player.post, f"/api/games/{fresh}/{name}/") for name in ("hint", "outlook")},
        "hint in a lost game": ok(player.post, f"/api/games/{lost}/hint/"),
        "review of a win": ok(player.post, f"/api/games/{won}/review/"),
        "review of a loss": ok(player.post, f"/api/games/{lost}/review/"),
        "another move in a review": ok(player.post, f"/api/games/{lost}/review/attempts/", attempt),
        **pages(site, player, [f"/games/{won}/{name}" for name in ("", "replay/", "review/", "shortest/")]),
        "analysis, all cards known": ok(player.post, "/api/analyses/", {"position": shown}),
        "analysis, 21 cards unknown": ok(player.post, "/api/analyses/", {"position": hidden}),
        "12 deals for offline play": ok(player.post, "/api/reserves/", {"count": 12}),
        **{f"new {name}": ok(player.post, f"/api/{name}/") for name in ("players", "games", "transfers")},
    }


def circles(site):
    """The circle has ten members. The `circles` benchmark has a large one."""
    circle, [(member, view, _id), *_others] = gather(site, 10)
    member.play(view, WINNING_LINE)
    path, numbers = f"/circles/{circle['id']}/", count()
    link = member.get(f"/api{path}link/").json()["link"]
    joiners = [site.script() for _ in range(22)]

    def join():
        return joiners.pop().post("/api/circles/join/", {"code": link, "nickname": f"new{next(numbers)}"})

    return {
        **pages(site, member, ["/circles/", path, f"{path}replays/{view['id']}/"]),
        "read a circle": ok(member.get, f"/api{path}"),
        "a circle's link": ok(member.get, f"/api{path}link/"),
        "join a circle": ok(join),
    }


def staff_pages(site, keen, today):
    csrf = re.search(r'csrfmiddlewaretoken" value="(\w+)"', site.http.get("/admin/login/").text)[1]
    site.http.post("/admin/login/", data={"username": "operator", "password": PASSWORD, "csrfmiddlewaretoken": csrf})
    paths = ["dashboard/", f"dashboard/?from={today - timedelta(364)}", "dashboard/export.csv", "games/player/"]
    paths += ["games/game/", "games/game/?q=1", f"games/game/?player__id__exact={KEEN_PLAYER}"]
    return pages(site, keen, [f"/admin/{path}" for path in [*paths, f"stats/entry/?q={today}"]])


def sockets(site, keen):
    """A hint has no socket message. Rewind is the nearest, since it also waits for the solver."""
    player = site.script()
    view = player.play(player.start(deal="3"), LOSING_LINE)

    def leaderboard():
        with site.socket("/ws/daily/", keen.headers) as socket:
            hear(socket)

    with site.game_socket(player, view) as socket:

        def send(message):
            answer = ask(socket, message)
            assert "error" not in answer, answer
            view.update(answer["game"])

        def rewind():
            send(action(view, "rewind"))
            send(action(view, "redo", steps=len(LOSING_LINE) - view["depth"]))

        hear(socket)
        return {
            "rewind and redo by socket": first_and_median(rewind),
            "action by socket": first_and_median(lambda: send(any_action(view))),
            "open the leaderboard's socket": first_and_median(leaderboard),
        }


def requests(site, today):
    keen = site.script(same_as=SimpleNamespace(token=KEEN_TOKEN))
    calls = public_pages(site, keen) | statistics(site, keen, today) | past_daily(site) | games(site) | circles(site)
    calls |= staff_pages(site, keen, today)
    wait_until_idle(site)
    return {name: first_and_median(call) for name, call in calls.items()} | sockets(site, keen)


def command(site, *arguments):
    """One row of the table. The output is discarded, since an export is large."""
    options = {"env": site.env, "cwd": site.folder, "stdout": subprocess.DEVNULL, "check": True}
    return {" ".join(["alaska", *arguments]): [timed(subprocess.run, [site.program, *arguments], **options)[1]]}


def commands(site):
    times = {}
    for name, flags in {"shown.txt": [], "hidden.txt": ["--hide"]}.items():
        (site.folder / name).write_text(site.command("deal", "3", *flags).stdout)
    for line in (
        *("--version", "--help", "deal 1", "solve 1", "solve 1-1000"),
        *("solve --position shown.txt", "solve --position hidden.txt"),
        *("migrate", "export_games", "backup copy.sqlite3", "restore copy.sqlite3"),
    ):
        times |= command(site, *line.split())
    return times


def time_to_first_page(site):
    began = time.perf_counter()
    with site:
        site.http.get("/").raise_for_status()
        return [1000 * (time.perf_counter() - began)]


def measure(folder, size):
    site, now = Server(folder, ALASKA_TIME_ZONE="UTC"), datetime.now(UTC)
    fill(site, size, now, keen_games=max(size // 1000, 2))
    times = command(site, "rebuild_stats")
    site.add_staff()
    with closing(sqlite3.connect(site.folder / "alaska.sqlite3")) as database:
        scan = timed(lambda: database.execute(GROUP_BY, [str(now.date() - timedelta(30))]).fetchall())[1]
    times["a plain GROUP BY over 30 days, for comparison"] = [scan]
    times["alaska serve to the first page, first start"] = time_to_first_page(site)
    with site:
        times |= requests(site, now.date())
    times["alaska serve to the first page, later start"] = time_to_first_page(site)
    add_lines(site)
    return times | commands(site)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[1000, 1_000_000], help="the sites' sizes")
    options = parser.parse_args()
    columns = []
    for size in options.games:
        with tempfile.TemporaryDirectory() as folder:
            columns.append(measure(Path(folder), size))
    print(f"{'ms: the first, then the median':48}", *(f"{f'{size:,} games':>20}" for size in options.games))
    for name in columns[0]:
        print(f"{name:48}", *("".join(f"{took:10,.1f}" for took in column[name]).ljust(20) for column in columns))


if __name__ == "__main__":
    main()
