import json

import pytest
from django.core.management import CommandError, call_command


def test_json_has_a_line_for_each_deal_in_order(capsys):
    call_command("solve", "1-3", "#1,000", "--json", "--jobs", "2")
    printed = capsys.readouterr()
    rows = [json.loads(line) for line in printed.out.splitlines()]
    assert [(row["deal"], row["verdict"]) for row in rows[:3]] == [("1", "lost"), ("2", "winnable"), ("3", "winnable")]
    assert rows[0]["line"] == []
    assert rows[1]["line"][-1][2:] == "-F"
    assert rows[3]["deal"] == "1000"
    assert "95% interval" in printed.err


def test_the_level_picks_the_rule_for_spaces(capsys):
    call_command("solve", "1", "--level", "EASY")
    assert capsys.readouterr().out.startswith("1: winnable in")


@pytest.mark.parametrize(("typed", "cause"), [("9-2", "backwards"), ("x", "whole number"), ("0", "start at 1")])
def test_bad_deals_name_their_cause(typed, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("solve", typed)
