"""`rebuild_stats`, and the pages of a player with 10,000 games, beside the last release on the same games."""

import argparse
import resource
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

from tests.benchmarks.release import programs, site_of
from tests.benchmarks.synthetic import KEEN_GAMES, KEEN_TOKEN, fill
from tests.benchmarks.timing import spread, timed, wait_until_idle

ROUNDS = 200


def empty_tallies(site):
    with closing(sqlite3.connect(site.folder / "alaska.sqlite3")) as database, database:
        tables = database.execute("SELECT DISTINCT tbl_name FROM sqlite_master WHERE tbl_name GLOB 'stats_*'")
        for (table,) in tables.fetchall():
            database.execute(f"DELETE FROM {table}")


def commands_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def rebuild(site, *options):
    """Seconds by the clock, and of CPU. Both include starting the command."""
    before = commands_cpu()
    done, took = timed(site.command, "rebuild_stats", *options)
    assert done.returncode == 0, done.stderr
    return took / 1000, commands_cpu() - before


def pages(site):
    def table():
        site.http.get("/").raise_for_status()
        csrf = {"X-CSRFToken": site.http.cookies["csrftoken"]}
        site.http.post("/api/seat/", json={}, headers=csrf).raise_for_status()

    site.http.cookies.set("alaska_player", KEEN_TOKEN, domain="127.0.0.1")
    keen = site.script(same_as=SimpleNamespace(token=KEEN_TOKEN))
    view = keen.start(level="easy")
    keen.act(view, move=view["legal"][0])  # so that they have an unfinished game
    assert (played := keen.record()["played"]) > KEEN_GAMES
    assert f"{played:,}" in site.http.get("/stats/").text
    return {"/stats/": lambda: site.http.get("/stats/").raise_for_status(), "/ and its game": table}


def measure(folder, games):
    sites, now = {}, datetime.now(UTC)
    for name, program in programs().items():
        site = sites[name] = site_of(program, folder / f"{name}-{games}", ALASKA_TIME_ZONE="UTC")
        if not (site.folder / "alaska.sqlite3").exists():
            fill(site, games, now)
        assert site.command("migrate").returncode == 0
        empty_tallies(site)
    for what, options in {"rebuild from nothing": [], "rebuild --check": ["--check"]}.items():
        times = {name: rebuild(site, *options) for name, site in sites.items()}
        for name, (clock, cpu) in times.items():
            speed = times["0.2.0"][0] / clock
            print(f"{name:6} {what:21} {clock:6.1f} s  {cpu:6.1f} s of CPU  {speed:.1f}x", flush=True)
    for name, site in sites.items():
        with site:
            wait_until_idle(site)
            for what, load in pages(site).items():
                load()
                before = site.cpu_seconds()
                times = [timed(load)[1] for _ in range(ROUNDS)]
                cpu = 1000 * (site.cpu_seconds() - before) / ROUNDS
                print(f"{name:6} {what:21} {spread(times)}  {cpu:.1f} ms of CPU", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--folder", type=Path, help="keeps the filled sites there, for the next run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        (folder := options.folder or Path(temporary)).mkdir(exist_ok=True)
        measure(folder, options.games)


if __name__ == "__main__":
    main()
