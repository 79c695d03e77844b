"""Judges a position without peeking: by a seeded sample of the ways in which its unseen cards might lie."""

from itertools import permutations
from math import ceil, factorial, log2

import numpy as np

from ..legal import step_for
from ..position import Step
from ..puzzles import Puzzle
from ..rules import Rules
from ..verdicts import Odds
from .bits import compiled
from .search import LOST, WON, search
from .solve import decide
from .state import DOWN, Array, make_move, moves_of, rule_table, state_of
from .turns import ways_to_turn

_THOROUGH, _QUICK = 60_000, 5000  # budgets for one layout
_WAYS_BUDGET = 300_000
# A candidate line is scored on each layout by a very small search, which finds only wins that need little foresight.
_PROBE, _WORTH_OF_UNDECIDED, _COST_OF_EFFORT, _COST_OF_A_MOVE = 500, 0.45, 0.4, 0.002
# These limit the choice of one line: the states searched, the layouts sampled, and the layouts scored in each call.
_EFFORT, _MOST_LAYOUTS, _AT_ONCE = 100_000, 2000, 8


def odds_of(rules: Rules, puzzle: Puzzle, layouts: int, effort: int) -> Odds:
    """Solves a sample of layouts. Once `effort` states have been searched, the rest get only a small budget."""
    table, start, unseen = rule_table(rules), state_of(puzzle.position), np.array(puzzle.unseen, np.int64)
    sample, verdicts = _layouts(unseen, layouts), []
    for layout in sample:
        verdict, _line, visited_count = decide(
            table, _laid_out(start, unseen, layout), _THOROUGH if effort > 0 else _QUICK
        )
        verdicts.append(verdict)
        effort -= visited_count
    return Odds(verdicts.count("winnable"), verdicts.count("lost"), len(sample), len(sample) == factorial(len(unseen)))


def best_line(rules: Rules, puzzle: Puzzle) -> tuple[list[Step], bool]:
    """Returns the best line up to the next turned card, and whether the search for such lines was exhaustive.

    The position must have a face-down card.
    """
    table, start, unseen = rule_table(rules), state_of(puzzle.position), np.array(puzzle.unseen, np.int64)
    lines, complete = ways_to_turn(table, start, _WAYS_BUDGET)
    position, steps = puzzle.position, []
    for move in moves_of(_best(table, start, unseen, lines)) if lines else ():
        steps.append(step_for(rules, position, move))
        position = position.after(steps[-1])
    return steps, complete


def _best(table: Array, start: Array, unseen: Array, lines: list[Array]) -> Array:
    """Scores the lines on the same layouts, and drops the worse half each round."""
    scores, rounds = dict.fromkeys(range(len(lines)), 0.0), ceil(log2(len(lines)))
    sample, used = _layouts(unseen, _MOST_LAYOUTS if rounds else 1), 0
    while len(scores) > 1:
        spent = 0
        while spent < _EFFORT / rounds and used < len(sample):
            for index in scores:
                score, visited_count = _score(table, start, lines[index], unseen, sample[used : used + _AT_ONCE])
                scores[index], spent = scores[index] + score, spent + visited_count
            used += _AT_ONCE
        scores = dict(sorted(scores.items(), key=lambda item: -item[1])[: ceil(len(scores) / 2)])
    return lines[next(iter(scores))]


def _layouts(unseen: Array, most: int) -> Array:
    """Returns up to `most` permutations of the unseen cards: all of them if they fit, or else a seeded sample."""
    rng = np.random.default_rng(0)
    if factorial(len(unseen)) <= most:
        return rng.permutation(np.array([*permutations(unseen)], np.int64))
    return rng.permuted(np.tile(unseen, (most, 1)), axis=1)


@compiled
def _score(table: Array, start: Array, line: Array, unseen: Array, layouts: Array) -> tuple[float, int]:
    state, score, spent = start.copy(), 0.0, 0
    for move in line:
        make_move(state, move >> 6, move & 63)
    for index in range(len(layouts)):
        outcome, _line, visited_count = search(table, _laid_out(state, unseen, layouts[index]), _PROBE, True)
        worth = (
            1 - _COST_OF_EFFORT * visited_count / _PROBE
            if outcome == WON
            else 0
            if outcome == LOST
            else _WORTH_OF_UNDECIDED
        )
        # Starting a search costs about as much as 20 states.
        score, spent = score + worth - _COST_OF_A_MOVE * len(line), spent + visited_count + 20
    return score, spent


@compiled
def _laid_out(state: Array, unseen: Array, layout: Array) -> Array:
    names, renamed = np.arange(DOWN), state.copy()
    for index in range(len(unseen)):
        names[unseen[index]] = layout[index]
    for card in range(52):
        renamed[names[card]] = names[state[card] & (DOWN - 1)] | state[card] & DOWN
    return renamed
