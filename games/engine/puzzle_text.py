"""A position as text: seven lines, a column each."""

import re
import unicodedata
from collections.abc import Iterator

from .cards import BY_NAME, NAMES, rank, suit
from .messages import Malformed, gettext_noop
from .moves import as_notation
from .puzzles import UNKNOWN, Puzzle, puzzle_of, unnamed

COLUMNS, LONGEST_TEXT = 7, 4000
_HOME = re.compile(r"(?:HOME|FOUNDATIONS?)\s*[:=]?(.*)")
_TOKEN = re.compile(r"[A2-9TJQK] ?[CDHS]|\?\??|[()\[\]<>]|[^\s,;()\[\]<>]+")
_SUIT_FIRST = re.compile(r"\b([CDHS])-([0A2-9TJQK])\b")  # Freecell Solver writes S-A, and H-0 for an empty foundation.


def write_puzzle(puzzle: Puzzle) -> str:
    position = puzzle.position
    lines = [
        " ".join(
            NAMES[card] if row >= down else "??" if card in puzzle.unseen else f"({NAMES[card]})"
            for row, card in enumerate(column)
        )
        or "-"
        for column, down in zip(position.columns, position.down, strict=True)
    ]
    home = [NAMES[13 * each + count - 1] for each, count in enumerate(position.foundations) if count]
    return "\n".join([*lines, *([f"home: {' '.join(home)}"] if home else [])])


def parse_puzzle(text: str) -> Puzzle:
    """Reads a position as people type or save it. Lines are counted as an editor counts them, blank ones too."""
    if len(text) > LONGEST_TEXT:
        raise Malformed(gettext_noop("A position has at most {count} characters."), count=LONGEST_TEXT)
    columns: list[list[int]] = []
    down, foundations, lines = bytearray(), bytearray(4), dict[int, int]()  # the line that names each card
    for number, typed in enumerate(text.splitlines(), 1):
        if not (line := _plain(typed)):
            continue
        home = _HOME.fullmatch(line)
        # Freecell Solver may start a column with a colon.
        cards = list(_cards_in(_rank_first(home[1]) if home else line.removeprefix(":"), number))
        for card, _hidden in cards:
            if home and card == UNKNOWN:
                raise Malformed(gettext_noop("Line {line}: name the top card of each foundation."), line=number)
            for each in range(card - rank(card), card + 1) if home else [card] * (card != UNKNOWN):
                if each in lines:
                    raise Malformed(_DOUBLED, each, line=number, first=lines[each])
                lines[each] = number
            if home:
                foundations[suit(card)] = rank(card) + 1
        if not home:
            columns.append([card for card, _hidden in cards])
            down.append(_count_face_down([hidden for _card, hidden in cards], number))
    if len(columns) != COLUMNS:
        raise Malformed(_NOT_SEVEN, count=len(columns))
    missing, places = unnamed(columns, bytes(foundations)), sum(column.count(UNKNOWN) for column in columns)
    if len(missing) != places:
        names = " ".join(NAMES[card].replace("T", "10") for card in missing) or "-"
        raise Malformed(_UNEVEN if places else _MISSING, count=len(missing), places=places, names=names)
    return puzzle_of(columns, bytes(down), bytes(foundations))


def _plain(line: str) -> str:
    visible = "".join(each for each in unicodedata.normalize("NFKC", line) if unicodedata.category(each) != "Cf")
    return as_notation(visible).strip()


def _rank_first(foundations: str) -> str:
    return _SUIT_FIRST.sub(lambda found: "" if found[2] == "0" else found[2] + found[1], foundations)


def _cards_in(line: str, number: int) -> Iterator[tuple[int, bool]]:
    """Each card, and whether it is face down."""
    bracketed = False
    for token in [] if not line.strip("-–—−, ") else _TOKEN.findall(line):
        if token in "()[]<>":
            bracketed = token in "([<"
        elif token.startswith("?"):
            yield UNKNOWN, True
        elif (name := token.replace(" ", "")) in BY_NAME:
            yield BY_NAME[name], bracketed
        else:
            raise Malformed(_NOT_A_CARD, line=number, text=token[:20])


def _count_face_down(hidden: list[bool], number: int) -> int:
    if hidden != sorted(hidden, reverse=True):
        raise Malformed(_DOWN_ON_UP, line=number)
    if hidden and hidden[-1]:
        raise Malformed(
            gettext_noop("Line {line}: the last card of a column must be face up. Please name it."), line=number
        )
    return sum(hidden)


_DOUBLED = gettext_noop("Line {line}: the {card} appears twice. It is also on line {first}.")
_NOT_SEVEN = gettext_noop("A position needs 7 columns, one per line, with - for an empty column. This one has {count}.")
_MISSING = gettext_noop("These cards are missing: {names}. Add them, or write ?? for a card that you cannot see.")
_UNEVEN = gettext_noop("There are {places} unknown cards (??), but {count} missing cards: {names}.")
_NOT_A_CARD = gettext_noop("Line {line}: “{text}” is not a card. Write 10H, (9D) if it is face down, or ?? if unknown.")
_DOWN_ON_UP = gettext_noop("Line {line}: a face-down card lies on a face-up one. Write the deepest card first.")
