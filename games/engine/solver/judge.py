"""The chance of any position or move, as its player saw it: by the expert or, with nothing hidden, by the solver."""

from ..legal import step_for
from ..messages import Illegal, gettext_noop
from ..moves import Move
from ..position import Position, Step
from ..puzzles import nothing_hidden, without_peeking
from ..rules import Rules
from .expert import STANDARD, Expert, Strength
from .solve import decide
from .state import rule_table, state_of

# Once the searches have met _EFFORT states in all, the rest get only the small budget.
_BUDGET, _SMALL_BUDGET, _EFFORT = 60_000, 2000, 600_000
_CHANCE_OF_VERDICT = {"winnable": 1.0, "lost": 0.0, "unknown": None}


class Judge:
    """`known` is always the set of face-down cards that the player has seen. A chance is None if it is undecided."""

    def __init__(self, rules: Rules, strength: Strength = STANDARD) -> None:
        self._rules, self._expert, self._effort = rules, Expert(rules, strength), _EFFORT
        self._best: dict[tuple[Position, frozenset[int]], tuple[float | None, list[Step]]] = {}

    def best(self, position: Position, known: frozenset[int]) -> tuple[float | None, list[Step]]:
        """Returns the chance and, if cards are hidden, the expert's line."""
        if (position, known) not in self._best:
            if nothing_hidden(position, known):
                self._best[position, known] = self._solved(position), []
            else:
                line = self._expert.best_line(puzzle := without_peeking(position, known))
                self._best[position, known] = self._expert.chance_after(puzzle, line), line
        return self._best[position, known]

    def after(self, position: Position, known: frozenset[int], step: Step) -> float | None:
        """The chance after a move, before any card that it turns is seen."""
        if step.turned and not nothing_hidden(position, known):
            return self._expert.chance_after(without_peeking(position, known), [step])
        return self.best(position.after(step), known.difference(position.after(step).face_up()))[0]

    def attempt(self, position: Position, known: frozenset[int], moves: list[Move]) -> tuple[float | None, bool]:
        """Returns the chance after some moves, and whether they make a whole plan. Raises Illegal.

        While cards are hidden, a plan ends with the move that turns one.
        """
        *earlier, last = moves
        for move in earlier:
            if (step := step_for(self._rules, position, move)).turned:
                raise Illegal(gettext_noop("Only the last of these moves may turn over a card."))
            position = position.after(step)
        step = step_for(self._rules, position, last)
        return self.after(position, known, step), step.turned or nothing_hidden(position, known)

    def _solved(self, position: Position) -> float | None:
        budget = _BUDGET if self._effort > 0 else _SMALL_BUDGET
        verdict, _line, visited_count = decide(rule_table(self._rules), state_of(position), budget)
        self._effort -= visited_count
        return _CHANCE_OF_VERDICT[verdict]
