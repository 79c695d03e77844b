"""Compiles the solver, or loads what was compiled before. Run as a module, it fills the cache for other processes."""

from ..deals import deal
from ..levels import Band
from ..puzzles import without_peeking
from ..rules import rules_for
from . import CACHE
from .grading import find_deal
from .odds import best_line, odds_of
from .solve import shorten, solve
from .traps import trapped_cards


def precompile() -> None:
    rules = rules_for("alaska", "easy")
    position = deal(find_deal(rules, Band(0, 1), range(1, 100)).number)
    shorten(rules, position, solve(rules, position, 20_000).line, 1)
    best_line(rules, without_peeking(position))
    odds_of(rules, without_peeking(position), 1, effort=0)
    trapped_cards(rules, without_peeking(position))
    (CACHE / "ready").touch()


if __name__ == "__main__":
    precompile()
