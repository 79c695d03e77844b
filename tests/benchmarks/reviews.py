"""Reviews by REST of simulated games, which the model player lost on deals that could be won."""

import argparse
from collections import Counter
from itertools import count

from games.engine.deals import deal
from games.engine.rules import rules_for
from games.engine.solver.model_player import play_once
from games.engine.solver.solve import solve
from games.engine.solver.state import moves_of, rule_table, state_of
from tests.benchmarks.release import serving
from tests.benchmarks.timing import spread, timed
from tests.server import Server


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--variant", default="alaska")
    parser.add_argument("--count", type=int, default=150)
    options = parser.parse_args()
    rules, numbers, times, kinds = rules_for(options.variant, "classic"), count(900_001), [], Counter()
    with serving(Server.program) as site:
        player = site.script()
        while len(times) < options.count:
            position = deal(number := next(numbers))
            line = [*map(str, moves_of(play_once(rule_table(rules), state_of(position), number)))]
            if sum(move.endswith("F") for move in line) > 30 or solve(rules, position, 60_000).verdict != "winnable":
                continue
            view = player.play(player.start(deal=str(number), variant=options.variant), line)
            reply, took = timed(player.post, f"/api/games/{view['id']}/review/")
            times.append(took)
            found = reply.json()
            kinds[
                "trapped" if found["trapped"] else {True: "luck", False: "odds", None: "no mistake"}[found["luck"]]
            ] += 1
    print(spread(times), dict(kinds))


if __name__ == "__main__":
    main()
