"""Compiles the solver, or loads what was compiled before. Run as a module, it fills the cache for other processes."""

from ..levels import Band
from ..rules import rules_for
from . import CACHE
from .grading import find_deal


def warm() -> None:
    find_deal(rules_for("alaska", "easy"), Band(0, 1), range(1, 100))
    (CACHE / "ready").touch()


if __name__ == "__main__":
    warm()
