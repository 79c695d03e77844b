from datetime import date

import pytest

from alaska_site.management.commands.solve import parse_range
from games.models import Game

CHOSEN = {"variant": "russian", "level": "easy"}


@pytest.mark.parametrize(
    ("typed", "variant", "level"),
    [
        ("7", "russian", "easy"),
        ("Hard #7", "russian", "classic"),
        ("Yukon #7", "yukon", "easy"),
        ("Yukon · Kings in spaces #7", "yukon", "classic"),
        ("Donne n° 7", "russian", "easy"),
        ("Yukon · Donne 7", "yukon", "easy"),
        ("schwer, spiel nr. 7", "russian", "classic"),
        ("Yukon · DIFÍCIL #7", "yukon", "classic"),
        ("https://cards.example/deal/7/", "alaska", "classic"),
        ("Try this (https://cards.example/deal/7/?level=easy&variant=yukon).", "yukon", "easy"),
        ("https%3A%2F%2Fcards.example%2Fdeal%2F7%2F%3Fvariant%3Dyukon", "yukon", "classic"),
    ],
)
def test_typed_text_brings_its_own_rules(script, typed, variant, level):
    view = script.start(deal=typed, as_typed=True, **CHOSEN)
    assert view["deal"] == "7"
    assert view["variant"] == variant
    assert view["level"] == level


@pytest.mark.parametrize("typed", ["Easy #7", "Yukon · Any card in spaces #7"])
def test_a_label_lets_any_card_fill_a_space(script, typed):
    assert script.start(deal=typed, as_typed=True, level="hard")["level"] == "easy"


@pytest.mark.parametrize("typed", ["/deal/7/?variant=yukon", "Yukon · Hard #7", "Reparto 7"])
def test_only_the_number_is_taken_unless_asked(script, typed):
    view = script.start(deal=typed, **CHOSEN)
    assert view["variant"] == "russian"
    assert view["level"] == "easy"


@pytest.mark.parametrize("path", ["/daily/", "/daily.", "/daily/2026-03-11/", "/daily/2026-03-11/play/"])
def test_a_dailys_link_gives_that_daily(script, clock, known_daily, path):
    typed = f"Won in 90 moves. https://cards.example{path}"
    assert script.start(deal=typed, as_typed=True, **CHOSEN)["daily"] == "2026-03-11"
    assert script.post("/api/games/", {"deal": typed}).status_code == 400


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("", "whole number"),
        ("  ", "whole number"),
        ("7 " * 999, "too long"),
        ("/deal/7/?variant=yuk", "end of this link"),
    ],
    ids=["empty", "blank", "long", "cut"],
)
def test_refusals_are_in_a_players_words(script, typed, words):
    assert words in script.post("/api/games/", {"deal": typed, "as_typed": True}).json()["error"]["message"]


def test_the_solve_command_tells_a_range_from_a_grouped_number():
    assert parse_range("1-1000") == range(1, 1001)
    assert list(parse_range("100-976-7314")) == [1009767314]


def test_the_table_may_be_opened_at_a_dailys_link(database, client, clock, known_daily):
    order = {"deal": "https://cards.example/daily/", "as_typed": True, **CHOSEN}
    client.post("/api/seat/", {"order": order, "want": "new"}, content_type="application/json")
    assert Game.objects.get().daily == date(2026, 3, 11)
