"""Simulated games, cut at the move that turns the last card. Run this module to see how many have a clear finish."""

from collections.abc import Iterator
from itertools import count, islice

from games.engine.deals import deal
from games.engine.finish import clear_finish
from games.engine.history import History
from games.engine.rules import Rules
from games.engine.solver.solve import solve
from tests.engine.positions import RULE_SETS


def ending(rules: Rules, number: int) -> History | None:
    """The solver's line for a deal, or None if it finds no win quickly or the last card turned clears the table."""
    history = History(deal(number))
    for step in solve(rules, history.position, 5000).line:
        history = history.play(rules, step.move)
        if not any(history.position.down):
            return None if history.position.won else history
    return None


def endings(rules: Rules, how_many: int) -> Iterator[History]:
    return islice(filter(None, (ending(rules, number) for number in count(1))), how_many)


def line_to_ending(rules: Rules, number: int) -> list[str]:
    history = ending(rules, number)
    assert history
    return [str(step.move) for step in history.steps(0, history.depth)]


if __name__ == "__main__":
    for rules in RULE_SETS:
        clear = sum(bool(clear_finish(rules, each.position)) for each in endings(rules, 300))
        print(f"{rules.variant}, {len(rules.enters_space)} cards may fill a space: {clear} of 300")
