"""How long the lines of `alaska solve --shortest` are, and of a first hint by REST, on plain shuffles."""

import argparse
from statistics import median

from games.engine.deals import deal
from games.engine.rules import rules_for
from games.engine.solver.batch import BUDGET, solve_shortest
from games.engine.solver.precompile import precompile
from tests.benchmarks.release import serving
from tests.benchmarks.timing import spread, timed
from tests.server import Server


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=800_001)
    parser.add_argument("--count", type=int, default=300)
    options = parser.parse_args()
    numbers, rules = range(options.first, options.first + options.count), rules_for("alaska", "classic")
    precompile()
    found, times = zip(*(timed(solve_shortest, rules, deal(number), BUDGET) for number in numbers), strict=True)
    print(f"--shortest: median {median(len(each.line) for each in found if each.line)} moves", spread(times))
    with serving(Server.program) as site:
        player, lengths, firsts, times = site.script(), [], [], []
        for index, number in enumerate(numbers):
            view, before = player.start(deal=str(number)), len(times)
            while view["status"] != "won" and (len(times) == before or index % 3 == 0):  # one in three is followed
                hint, took = timed(player.post, f"/api/games/{view['id']}/hint/")
                times.append(took)
                if hint.json()["verdict"] != "winnable":
                    break
                view = player.act(view, move=hint.json()["move"])
            firsts.append(times[before])
            lengths += [view["moves"]] if view["status"] == "won" else []
    print(
        f"hints: median {median(lengths)} moves in {len(lengths)} wins\nfirst", spread(firsts), "\nall  ", spread(times)
    )


if __name__ == "__main__":
    main()
