import pytest

from games.engine.cards import NAMES
from games.engine.deals import deal
from games.engine.legal import legal_moves, step_for
from games.engine.moves import parse_move
from games.engine.rules import VARIANTS, rules_for
from tests.reference import reference_records


def columns_of(number):
    return [[NAMES[card] for card in column] for column in deal(number).columns]


def test_deal_one_never_changes():
    assert columns_of(1)[:2] == [["3D"], ["JD", "AS", "QH", "TD", "7D", "8C"]]


def test_every_reference_deal_matches():
    records = reference_records("deals.jsonl")
    assert records
    for record in records:
        assert columns_of(int(record["deal"])) == record["columns"], record["deal"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_every_reference_position_has_the_same_legal_moves(variant):
    rules = rules_for(variant, "classic")
    games = [record for record in reference_records("games.jsonl") if record["variant"] == variant]
    assert games
    for game in games:
        position = deal(int(game["deal"]))
        for step in game["steps"]:
            assert sorted(map(str, legal_moves(rules, position))) == step["legal"]
            if step.get("play"):
                position = position.after(step_for(rules, position, parse_move(step["play"])))
        assert position.won == game["won"]
