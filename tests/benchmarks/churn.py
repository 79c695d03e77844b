"""The server's memory while sockets come and go: 1,000 are open at any time, and each lasts ten seconds."""

import argparse
import asyncio
import time
from collections import deque

from tests.benchmarks.release import programs, serving
from tests.benchmarks.sockets import connect, step

OPEN, A_SECOND = 1000, 100


async def churn(site, minutes):
    players = [site.script() for _ in range(200)]
    games = deque((f"/ws/games/{each.start(deal='1')['id']}/", each.token) for each in players for _ in range(6))
    sockets, sizes, began = deque(), [], time.monotonic()
    for count in range(minutes * 60 * A_SECOND):
        games.rotate()
        sockets.append(await connect(site.port, *games[0], lambda *answer: None))
        step(sockets[-1])
        if len(sockets) > OPEN:
            sockets.popleft().transport.close()
        if (count + 1) % (60 * A_SECOND) == 0:
            sizes.append(round(site.megabytes()))
        await asyncio.sleep(began + count / A_SECOND - time.monotonic())
    return sizes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=20)
    parser.add_argument("--only", choices=["0.2.0", "now"])
    options = parser.parse_args()
    for name, program in programs().items():
        if options.only in (None, name):
            with serving(program) as site:
                print(name, "MB after each minute:", *asyncio.run(churn(site, options.minutes)), flush=True)


if __name__ == "__main__":
    main()
