"""Simulated games of plain shuffles, by a player that follows the best line from the visible cards and never undoes."""

import argparse
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial, reduce

from games.engine.confidence import wilson
from games.engine.deals import deal
from games.engine.position import Position
from games.engine.puzzles import without_peeking
from games.engine.rules import rules_for
from games.engine.solver.odds import best_line
from games.engine.solver.precompile import precompile
from games.engine.solver.solve import solve
from tests.benchmarks.timing import spread


def play(rules, number):
    """Whether it won, and the milliseconds of CPU that it took."""
    at, began = deal(number), time.thread_time()
    while any(at.down) and (line := best_line(rules, without_peeking(at))[0]):
        at = reduce(Position.after, line, at)
    won = not any(at.down) and solve(rules, at, 600_000).verdict == "winnable"
    return won, 1000 * (time.thread_time() - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=700_001)
    parser.add_argument("--count", type=int, default=2000)
    parser.add_argument("--variant", default="alaska")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    precompile()
    with ThreadPoolExecutor(options.jobs) as pool:
        numbers = range(options.first, options.first + options.count)
        wins, times = zip(*pool.map(partial(play, rules_for(options.variant, "classic")), numbers), strict=True)
    print("won {:.1%} ({:.1%} to {:.1%})".format(sum(wins) / len(wins), *wilson(sum(wins), len(wins))))
    print(f"CPU a game: mean {sum(times) / len(times):.0f} ms", spread(times))


if __name__ == "__main__":
    main()
