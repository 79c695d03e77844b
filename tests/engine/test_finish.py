import pytest

from games.engine.finish import clear_finish
from tests.engine.endings import endings
from tests.engine.positions import ANY_CARD, KINGS, RULE_SETS, position


def written(rules, *columns):
    return " ".join(map(str, clear_finish(rules, position(*columns))))


def test_the_rule_sends_home_then_builds_on_a_higher_card_then_fills_a_space():
    assert written(KINGS, "JS QS", "KS", "QH KH", "KD") == "KD-F QS-KS JS-F QS-F KS-F KH-E QH-F KH-F"


def test_a_card_below_a_king_fills_a_space_only_where_the_rules_allow_it():
    assert written(ANY_CARD, "KS JS QS") == "QS-E JS-F QS-F KS-F"
    assert written(KINGS, "KS JS QS") == ""


def test_there_is_no_clear_finish_while_a_card_is_face_down():
    assert written(KINGS, "KS | QS") == ""


@pytest.mark.parametrize("rules", RULE_SETS, ids=lambda rules: f"{rules.variant}-{len(rules.enters_space)}")
def test_most_endings_have_a_clear_finish_and_each_one_wins(rules):
    lines = [(history, clear_finish(rules, history.position)) for history in endings(rules, 20)]
    assert sum(bool(line) for _, line in lines) >= 16
    assert all(history.play_line(rules, line).position.won for history, line in lines if line)
