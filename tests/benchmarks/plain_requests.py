"""Ordinary REST requests and pages, one at a time, beside the last release."""

from contextlib import ExitStack
from statistics import median

from tests.benchmarks.release import programs, serving
from tests.benchmarks.timing import timed
from tests.players import any_action

ROUNDS = 300


def requests_to(site):
    player = site.script()
    player.win()
    view, cookie = player.start(deal="1"), {"Cookie": f"alaska_player={player.token}"}
    return {
        "an action": lambda: view.update(player.submit(view, any_action(view)).json()["game"]),
        "reading a game": lambda: player.read(view),
        **{path: lambda path=path: site.http.get(path, headers=cookie) for path in ("/", "/daily/", "/stats/")},
    }


def main():
    with ExitStack() as stack:
        sites = {name: requests_to(stack.enter_context(serving(program))) for name, program in programs().items()}
        for what in sites["now"]:
            rounds = [[timed(each[what])[1] for each in sites.values()] for _ in range(ROUNDS)]
            before, now = map(median, zip(*rounds, strict=True))
            print(f"{what:16} {before:5.1f} ms, now {now:5.1f} ms: {now / before:.2f} times")


if __name__ == "__main__":
    main()
