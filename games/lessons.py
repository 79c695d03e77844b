"""The strategy lessons: their positions and texts, and the outcome of every move that a player can make in them."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypedDict

from games.engine.cards import BY_NAME, SUITS, suit
from games.engine.legal import legal_moves, step_for
from games.engine.levels import NORMAL
from games.engine.messages import gettext_noop
from games.engine.position import Position
from games.engine.rules import ALASKA, rules_for

RULES = rules_for(ALASKA, NORMAL)


class Node(TypedDict):
    """A position from which the lesson's goal can be reached, or in which it has been."""

    moves: dict[str, int | None]  # The index of the node that each legal move leads to, or None if the move loses.
    hint: str | None  # The first move of a shortest line to the goal, or None once the goal is reached.


@dataclass(frozen=True)
class Lesson:
    title: str
    # Each column starts with its deepest card. Those before a colon are face down, and cards not listed are home.
    # The board has room for no more face-down cards in a column than a deal puts there.
    columns: str
    goal: str
    mistakes: Mapping[str, str]  # For each move that can lose the game, the reason why it does.
    rule_of_thumb: str
    cards_to_turn: int = 1

    @cached_property
    def start(self) -> Position:
        parts = [column.rpartition(":") for column in self.columns.split("|")]
        columns = tuple(bytes(BY_NAME[name] for name in f"{down} {up}".split()) for down, _, up in parts)
        suits = [suit(card) for column in columns for card in column]
        home = bytes(13 - suits.count(index) for index in range(len(SUITS)))
        return Position(columns, bytes(len(down.split()) for down, _, _ in parts), home)

    @cached_property
    def nodes(self) -> list[Node]:
        """The graph of moves, from the start at index 0. The page follows it, so it needs no solver or network."""
        successors = self._explore()
        hints: dict[Position, str | None] = {position: None for position in successors if self._is_goal(position)}
        # This is a breadth-first search backwards from the goal, so each hint begins a shortest line.
        queue = list(hints)
        for target in queue:
            for position, moves in successors.items():
                for move, after in moves.items():
                    if after == target and position not in hints:
                        hints[position] = move
                        queue.append(position)
        indexes = {position: index for index, position in enumerate(each for each in successors if each in hints)}
        return [
            {
                "moves": {move: indexes.get(after) for move, after in successors[position].items()},
                "hint": hints[position],
            }
            for position in indexes
        ]

    def _is_goal(self, position: Position) -> bool:
        return sum(self.start.down) - sum(position.down) >= self.cards_to_turn

    def _explore(self) -> dict[Position, dict[str, Position]]:
        """For each position that can arise until the goal is reached, the position after each of its moves."""
        successors: dict[Position, dict[str, Position]] = {}
        pending = [self.start]
        while pending:
            if (position := pending.pop()) not in successors:
                moves = [] if self._is_goal(position) else legal_moves(RULES, position)
                successors[position] = {str(move): position.after(step_for(RULES, position, move)) for move in moves}
                pending += successors[position].values()
        return successors


_QUEEN_COVERED = gettext_noop("The King of spades needed its Queen, which can now never be uncovered.")

# The keys are the lessons' addresses. static/js/worker/worker.js lists them too, to keep the pages for offline use.
LESSONS = {
    "chain": Lesson(
        title=gettext_noop("A chain of moves"),
        columns="KH | KD | JD QD | TH TD | | | QH 9D : 9H JH",
        goal=gettext_noop("Turn over a face-down card: find the moves that give the 9 of hearts a place to go."),
        mistakes={
            "TH-JH": gettext_noop(
                "The 9 of hearts needed the 10. Now they are in the same column, and neither can leave it."
            ),
            "TH-9H": gettext_noop(
                "The 9 of hearts could have gone to the foundation. Now it is covered by cards that cannot move."
            ),
        },
        rule_of_thumb=gettext_noop(
            "Plan backwards: find the card you need, then see where the cards that cover it can go."
        ),
    ),
    "parking": Lesson(
        title=gettext_noop("Moving a card out of the way"),
        columns="KC 8C | KD QD | QC 9C | 7C 9D TD | | | JD TC : JC",
        goal=gettext_noop("Turn over a face-down card: get the 9 of clubs out of the way, so that the Jack can move."),
        mistakes={
            "7C-8C": gettext_noop(
                "That covered the 8 of clubs, the only place for the 9. Now the 9 stays on the Queen."
            ),
            "8C-9C": gettext_noop("The 8 of clubs was the only place for the 9. Now both are stuck on the Queen."),
            "QC-JC": gettext_noop(
                "The Jack of clubs needed its Queen. Now the Queen is on top of it, so it cannot move."
            ),
        },
        rule_of_thumb=gettext_noop("When a card is in the way, you can move it onto the next lower card of its suit."),
    ),
    "king-on-queen": Lesson(
        title=gettext_noop("A King onto its Queen"),
        columns="KC QC | KD QD JS | KH QH | 9C TC | 9D TD QS TS | 9H TH | 9S JC JD JH : KS",
        goal=gettext_noop("Turn over a face-down card: move the King of spades, although no column is empty."),
        mistakes={
            "QS-KS": gettext_noop(
                "With no empty column, the Queen was the only place for the King of spades. Now it cannot move."
            ),
            "JS-QS": _QUEEN_COVERED,
            "JS-TS": _QUEEN_COVERED,
            "QS-JS": _QUEEN_COVERED,
        },
        rule_of_thumb=gettext_noop("A King does not need an empty column: it can also go onto its own Queen."),
    ),
    "keep-low-card": Lesson(
        title=gettext_noop("Keeping a low card back"),
        columns="KH QH JH TH 9H 8H 7H 6H 5H | KC QC | KS | 2H QS | | | JS JC 4H : 3H 9C TC",
        goal=gettext_noop("Turn over a face-down card: find a place for the 3 of hearts."),
        mistakes={
            "2H-F": gettext_noop(
                "The 2 of hearts was the only place for the 3. The 3 is covered, so it cannot go to the foundation."
            ),
        },
        rule_of_thumb=gettext_noop(
            "Before you move a card to the foundation, check whether the next higher card needs to go on it."
        ),
    ),
    "space": Lesson(
        title=gettext_noop("An empty column for a King"),
        columns="KC QC | KD QD JS | KH QH | QS 9H TH | 9C TC | 9D TD | 9S JC JD JH KS : TS",
        goal=gettext_noop("Turn over two face-down cards: empty a column, but only when a King can use it."),
        cards_to_turn=2,
        mistakes={
            "QS-JS": gettext_noop(
                "The column is empty, but no King can move into it. And you covered the Jack of spades, "
                "which the 10 needed."
            ),
            "JS-TS": gettext_noop(
                "The 10 of spades needed its Jack. Now the Jack lies on top of it, so it cannot move."
            ),
        },
        rule_of_thumb=gettext_noop("Empty a column only when a King is ready to move into it."),
    ),
}
