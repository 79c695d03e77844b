import pytest

from games.engine.deal_text import parse_number
from games.engine.messages import Malformed
from games.engine.moves import parse_move


@pytest.mark.parametrize("typed", ["9H-TH", "9h-10h", " 9h - 10H ", "9♥ 10♥", "9h->th", "9H–TH", "9♥️→10♥️"])
def test_moves_as_people_type_them(typed):
    assert str(parse_move(typed)) == "9H-TH"


@pytest.mark.parametrize("typed", ["", "9H", "1H-2H", "9X-TH", "9H-TH-F", "E-9H"])
def test_what_is_not_a_move(typed):
    with pytest.raises(Malformed):
        parse_move(typed)


@pytest.mark.parametrize(
    "typed",
    [
        *("1234", "#1,234", "1 234", "1\u202f234", "1.234", "1'234", " 001234 ", "Deal # 1234", "１２３４"),
        *("#ms1234", "MS 1234", "1234.", "(#1234)", "Hard #1234", "Yukon · Any card in spaces #1234", "Game no. 1234"),
        "https://cards.example/deal/1234/?level=easy",
        "https://cards.example/deal/1234.",
        "(https://daily.example/deal/1234)",
        "I won https://cards.example/deal/1234 in 100 moves!",
        "https%3A%2F%2Fcards.example%2Fdeal%2F1234%2F",
        "https://cards.example/deal/1%20234",
    ],
)
def test_deal_numbers_as_people_type_them(typed):
    assert parse_number(typed) == 1234


@pytest.mark.parametrize("typed", ["", "0", "-5", "12.5", "12 34", "1,234.567", "1e5", "1" * 21, "abc"])
def test_what_is_not_one_deal_number(typed):
    with pytest.raises(Malformed):
        parse_number(typed)


@pytest.mark.parametrize("typed", ["100 976 7314", "100-976-7314", "1-009-767-314", "Hard #1009767314"])
def test_long_numbers_in_groups(typed):
    assert parse_number(typed) == 1009767314


@pytest.mark.parametrize("typed", ["1-1000", "1-100", "2026-03-11", "Deal -5", "/deal/12.5/", "/deal/1/ or /deal/2/"])
def test_what_could_mean_two_things(typed):
    with pytest.raises(Malformed):
        parse_number(typed)


def test_ms_numbers_stop_where_the_shuffles_part():
    assert parse_number("#ms31999") == 31999
    with pytest.raises(Malformed, match="does not support"):
        parse_number("#ms32000")
