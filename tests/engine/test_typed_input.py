import pytest

from games.engine.deals import parse_number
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
        "https://cards.example/deal/1234/?level=easy",
    ],
)
def test_deal_numbers_as_people_type_them(typed):
    assert parse_number(typed) == 1234


@pytest.mark.parametrize("typed", ["", "0", "-5", "12.5", "12 34", "1,234.567", "1e5", "1" * 21, "abc"])
def test_what_is_not_one_deal_number(typed):
    with pytest.raises(Malformed):
        parse_number(typed)
