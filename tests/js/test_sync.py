"""Runs the page's sync modules in Node, against a model of the server."""

import pytest

from games.engine.deals import deal
from games.engine.view import all_cards

SCHEDULES = 600

# Each case is a game as 0.2.0 stored it (upgrade.js explains the fields), and the logs that must come of it.
UPGRADES = [
    ({"saved": "AC-F", "unsent": "2C-F undo"}, ["AC-F 2C-F undo"]),
    ({"base": "AC-F undo redo", "saved": "2C-F", "unsent": "restart"}, ["AC-F undo redo 2C-F restart"]),
    ({"base": "AC-F undo redo", "elsewhere": "2C-F"}, ["AC-F undo redo 2C-F"]),
    (
        {"base": "AC-F 2C-F restart", "unsent": "recall", "elsewhere": "redo"},
        ["AC-F 2C-F restart AC-F 2C-F undo recall", "AC-F 2C-F restart redo"],
    ),
    ({"base": "AC-F undo redo", "unsent": "2C-F", "noted": "undo restart"}, ["AC-F undo redo 2C-F undo restart"]),
    ({"saved": "AC-F", "unsent": "2C-F", "elsewhere": "undo", "rival": True}, ["AC-F 2C-F", "AC-F undo"]),
    ({"base": "AC-F", "unsent": "2C-F", "elsewhere": "undo", "rival": True}, ["AC-F 2C-F", "AC-F undo"]),
    ({"saved": "AC-F", "twin": "2C-F", "unsent": "2C-F undo"}, ["AC-F 2C-F undo"]),
    ({"saved": "AC-F", "twin": "undo", "unsent": "2C-F", "noted": "3C-F"}, ["AC-F 2C-F 3C-F", "AC-F undo"]),
]


def test_no_schedule_of_faults_loses_an_action_a_win_or_a_mark_of_help(node):
    result = node("simulation.js", "simulate", 0, SCHEDULES)
    assert result["failures"] == []
    assert all(result["met"][name] > SCHEDULES / 10 for name in ("fork", "restore", "win", "help", "join"))


def test_games_stored_by_0_2_0_keep_their_unsent_actions(node):
    results = node("upgrade.js", "logsAfterUpgrades", [stored for stored, _ in UPGRADES])
    assert results == [{"server": logs, "device": logs} for _, logs in UPGRADES]


@pytest.mark.parametrize("number", [10**9, 2**32 - 1, 2**32, 10**10 - 1])
def test_the_page_shuffles_as_the_engine_does(node, number):
    assert node("../../static/js/table/play/shuffle.js", "dealCards", number) == all_cards(deal(number))
