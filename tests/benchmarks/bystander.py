"""One player's moves, pages and first hints, while a few others do the costliest things that the limits allow."""

import argparse
import multiprocessing
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import date, timedelta
from itertools import count

import httpx

from tests.benchmarks.release import programs, serving
from tests.benchmarks.timing import percentile, timed
from tests.players import action, any_action
from tests.server import ask, hear

PAGES = ("/", "/daily/", "/stats/")


def longest_game(site, player):
    view = player.start(deal="1")
    with site.game_socket(player, view) as socket:
        hear(socket)
        for index in range(9990):
            view = ask(socket, action(view, move=("9C-8C", "9C-TC")[index % 2]))["game"]
    return view


def loads(site):
    """By name: how many ask at once, the seconds between one's requests, and the request."""
    keen, days = site.script(), count()
    long, stuck = longest_game(site, keen), [site.script() for _ in range(2)]
    yukon = [player.start(deal="89", variant="yukon") for player in stuck]
    others = [site.script() for _ in range(15)]
    return {
        "replays of the longest game": (48, 2, lambda n: keen.get(f"/api/games/{long['id']}/replay/")),
        "exports": (10, 2, lambda n: keen.get("/api/players/me/export/")),
        "past dailies": (
            95,
            4,
            lambda n: others[n % 3].post("/api/games/", {"daily": str(date(2020, 1, 1) + timedelta(next(days)))}),
        ),
        "New Game, 30 a second": (15, 0.5, lambda n: others[n].post("/api/games/", {"level": "normal"})),
        "hints that exhaust their budget": (2, 0.2, lambda n: stuck[n].post(f"/api/games/{yukon[n]['id']}/hint/")),
    }


def watch(site, seconds, begin, results):
    """In a process of its own, away from the load's threads. A slow one of the three does not hide the others."""
    site.http = httpx.Client(base_url=site.url, timeout=120, trust_env=False)
    player, found, verdicts = site.script(), {}, Counter()
    view, hinted = player.start(deal="1"), [player.start(level="easy") for _ in range(seconds)]

    def sample(name, pause, call):
        times = found.setdefault(name, [])
        while time.monotonic() < until:
            times.append(timed(call)[1])
            time.sleep(pause)

    def hint():
        verdicts[player.post(f"/api/games/{hinted.pop()['id']}/hint/").json().get("verdict", "refused")] += 1

    with site.game_socket(player, view) as socket, httpx.Client(timeout=120, trust_env=False) as browser:
        hear(socket)
        browser.cookies["alaska_player"], pages = player.token, count()
        for path in PAGES:  # A process's first page also loads the templates and translations; `features` times that.
            browser.get(site.url + path)
        begin.set()
        until = time.monotonic() + seconds
        with ThreadPoolExecutor(3) as pool:
            pool.submit(sample, "moves", 0.02, lambda: view.update(ask(socket, any_action(view))["game"]))
            pool.submit(sample, "pages", 0.05, lambda: browser.get(site.url + PAGES[next(pages) % 3]))
            pool.submit(sample, "hints", 1, hint)
    results.put((found, verdicts))


def run(site, chosen, seconds):
    over, statuses, memory = threading.Event(), Counter(), 0

    def hog(number, pause, request):
        while not over.is_set():
            began = time.monotonic()
            with suppress(httpx.HTTPError):
                statuses[request(number).status_code] += 1
            over.wait(pause - (time.monotonic() - began))

    hogs = [
        threading.Thread(target=hog, args=(n, pause, request)) for many, pause, request in chosen for n in range(many)
    ]
    forking = multiprocessing.get_context("fork")
    begin, results = forking.Event(), forking.Queue()
    forking.Process(target=watch, args=(site, seconds, begin, results)).start()
    begin.wait()
    for thread in hogs:
        thread.start()
    while results.empty():
        memory = max(memory, site.megabytes())
        time.sleep(0.1)
    found, verdicts = results.get()
    over.set()
    for thread in hogs:
        thread.join()
    slow = "  ".join(f"{name} {percentile(found[name], 0.99):6.0f} ms" for name in ("moves", "pages"))
    return f"99%: {slow}  hints {dict(verdicts)}  {memory:.0f} MB  their replies {dict(statuses)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=12)
    parser.add_argument("--only", choices=["0.2.0", "now"])
    options = parser.parse_args()
    for name, program in programs().items():
        if options.only in (None, name):
            with serving(program) as site:
                site.http = httpx.Client(base_url=site.url, timeout=120, trust_env=False, limits=httpx.Limits())
                each = loads(site)
                for what, chosen in {
                    **{what: [load] for what, load in each.items()},
                    "all at once": each.values(),
                }.items():
                    print(f"{name:6}{what:32}", run(site, chosen, options.seconds), flush=True)


if __name__ == "__main__":
    main()
