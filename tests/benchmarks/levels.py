"""How model players fare on each level's fresh deals.

They are written apart from the one that grades deals, on the plain engine, so that a grade is shown to describe
the deal and not one player's habits.
"""

import argparse
import random
import time

from games.engine.confidence import wilson
from games.engine.deals import deal, random_number
from games.engine.history import History
from games.engine.legal import legal_moves, step_for
from games.engine.levels import BANDS
from games.engine.moves import FOUNDATION
from games.engine.rules import rules_for
from games.services.solver_pool import graded_deal, load


def steps_from(rules, position):
    return [step_for(rules, position, move) for move in legal_moves(rules, position)]


def nearest_gain(rules, position, generator):
    """The shortest line of up to four moves that turns a card or sends one home. It never looks past a turned card."""
    lines, met = [(position, [])], {position}
    for _ in range(4):
        options = [(at, [*line, step]) for at, line in lines for step in steps_from(rules, at)]
        gains = [line for _, line in options if line[-1].turned or line[-1].target == FOUNDATION]
        if gains:
            return generator.choice(gains)
        reached = {at.after(line[-1]): line for at, line in options}
        lines = [(at, line) for at, line in reached.items() if at not in met]
        met.update(reached)
    return None


def wins(rules, number, patience):
    """When it sees no gain it moves at random to somewhere new, `patience` times in a game."""
    generator = random.Random(number)
    history, visited = History(deal(number)), set()
    while not history.position.won and history.depth < 400:
        position = history.position
        visited.add(position)
        line = nearest_gain(rules, position, generator)
        if not line:
            fresh = [step for step in steps_from(rules, position) if position.after(step) not in visited]
            if not (patience and fresh):
                return False
            line, patience = [generator.choice(fresh)], patience - 1
        history = history.play_line(rules, [step.move for step in line])
    return history.position.won


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=400)
    parser.add_argument("--variant", default="alaska")
    options = parser.parse_args()
    load()
    for level in ("classic", "easy", "normal", "hard"):
        rules, band, began = rules_for(options.variant, level), BANDS.get((options.variant, level)), time.perf_counter()
        count = options.deals if band else 5 * options.deals
        numbers = [graded_deal(rules, band, 10)[0] if band else random_number(10) for _ in range(count)]
        print(f"{level:8}n={count:<5}{1000 * (time.perf_counter() - began) / count:6.0f} ms a deal", end="")
        for patience in (4, 12, 400):
            won = sum(wins(rules, number, patience) for number in numbers)
            low, high = wilson(won, count)
            print(f"   patience {patience}: {won / count:.1%} ({low:.1%} to {high:.1%})", end="")
        print(flush=True)


if __name__ == "__main__":
    main()
