import pytest

from games.common.translation import translate_message
from games.engine.cards import DECK
from games.engine.deals import deal
from games.engine.messages import Malformed
from games.engine.puzzle_text import parse_puzzle, write_puzzle
from games.engine.puzzles import without_peeking
from tests.engine.positions import KINGS, position, wander

CLEAN = "(KC) QD\n?? TH JH\n-\n?? KH\nQH\n-\nKS\nhome: QC JD 9H JS"
SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")


def test_a_position_is_read_deepest_card_first():
    puzzle = parse_puzzle(CLEAN)
    assert puzzle.position == position("KC | QD", "KD | TH JH", "", "QS | KH", "QH", "", "KS")
    assert write_puzzle(puzzle) == CLEAN


@pytest.mark.parametrize("known", [(), DECK, range(0, 52, 3)])
def test_what_is_written_reads_back(known):
    for history in wander(KINGS, 2, 40):
        puzzle = without_peeking(history.position, known)
        assert parse_puzzle(write_puzzle(puzzle)) == puzzle
    assert without_peeking(deal(2), DECK).position == deal(2)


@pytest.mark.parametrize(
    "typed",
    [
        CLEAN.lower(),
        CLEAN.replace("TH", "10h"),
        CLEAN.translate(SYMBOLS),
        CLEAN.translate(SYMBOLS).replace("♥", " ♥\ufe0f"),
        CLEAN.replace(" ", ", "),
        CLEAN.replace(" ", ","),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\u00a0"),
        CLEAN.replace(" ", ""),
        CLEAN.replace("-", "—"),
        CLEAN.replace("(KC)", "[ KC ]").replace("??", "?"),
        "\ufeff" + CLEAN.replace("\n", " \r\n\r\n") + "\r\n",
        CLEAN.replace("(KC)", "<KC>"),
        "Foundations: H-9 C-Q D-J S-J\n: <KC> QD\n: ?? TH JH\n:\n: ?? KH\n: QH\n: \n: KS",
        "Home QC JD 9H JS\n" + CLEAN.rpartition("\n")[0],
    ],
)
def test_a_position_as_people_type_it_reads_as_a_clean_one(typed):
    assert parse_puzzle(typed) == parse_puzzle(CLEAN)


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        (CLEAN.replace("\nKS", "\n\nKS TH"), "Line 8: the 10 of hearts appears twice. It is also on line 2."),
        (CLEAN.replace("9H", "TH"), "Line 8: the 10 of hearts appears twice. It is also on line 2."),
        (CLEAN.replace("QH", "1H"), "Line 5: “1H” is not a card."),
        (CLEAN.replace("?? TH", "TH ??"), "Line 2: a face-down card lies on a face-up one."),
        (CLEAN.replace("\nQH", "\n(QH)"), "Line 5: the last card of a column must be face up."),
        (CLEAN.replace("?? ", ""), "These cards are missing: KD QS."),
        (CLEAN.replace("?? TH", "??"), "There are 2 unknown cards (??), but 3 missing cards: KD 10H QS."),
        (CLEAN.replace("-\n", ""), "This one has 5."),
        (CLEAN.replace("9H", "??"), "Line 8: name the top card"),
        ("", "This one has 0."),
        (CLEAN + " " * 4000, "at most 4000 characters"),
    ],
    ids=range(11),
)
def test_a_mistake_is_named_with_its_line(typed, said):
    with pytest.raises(Malformed) as refusal:
        parse_puzzle(typed)
    assert said in translate_message(refusal.value.message)


@pytest.mark.parametrize(("spades", "home"), [("0", ""), ("A", "AS"), ("10", "TS")])
def test_freecell_solvers_foundations_may_be_empty(spades, home):
    columns = f"{'?? ' * (51 - {'0': 0, 'A': 1, '10': 10}[spades])}KS" + "\n-" * 6
    typed = f"Foundations: H-0 C-0 D-0 S-{spades}\n{columns}"
    assert parse_puzzle(typed) == parse_puzzle(f"{columns}\nhome: {home}")
