import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

from games.engine.api import Game, IllegalMoveError
from tests import COMPILED

ROOT = Path(__file__).parents[2]
RUN_THE_MANUAL = """import doctest, sys
from games.engine.api import Game
Game.deal(1).play("4D-3D").legal_moves()
assert "numba" not in sys.modules
failed, tried = doctest.testfile(sys.argv[1], module_relative=False)
assert tried and not failed and "django" not in sys.modules
"""
UNKNOWN_CARDS = "(KC) QD\n?? TH JH\n-\n?? KH\nQH\n-\nKS\nhome: QC JD 9H JS"


def test_the_manuals_examples_run_without_django_and_leave_no_files(tmp_path):
    env = {**os.environ, "PYTHONPATH": str(ROOT), "ALASKA_COMPILED_DIR": str(COMPILED)}
    env["ALASKA_DATA_DIR"] = str(tmp_path / "data")
    command = [sys.executable, "-c", RUN_THE_MANUAL, ROOT / "docs/python.md"]
    ran = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: Game.deal(0), "start at 1"),
        (lambda: Game.deal(1, "klondike"), "alaska, yukon, russian"),
        (lambda: Game.deal(1).play("up"), "Write a move like"),
        (lambda: Game.parse("AS\nAS"), "Line 2: the AS appears twice"),
        (lambda: Game.parse(UNKNOWN_CARDS).play("KH-E"), "turns a card"),
        (lambda: Game.parse(UNKNOWN_CARDS).solve(), "needs every card"),
    ],
)
def test_a_bad_value_names_its_cause_and_is_not_an_illegal_move(call, said):
    with pytest.raises(ValueError, match=said) as refusal:
        call()
    assert not isinstance(refusal.value, IllegalMoveError)


def test_a_game_can_be_sent_to_another_process():
    games = {Game.deal(2, "yukon", "easy"), Game.deal(2, level="hard"), Game.parse(UNKNOWN_CARDS)}
    assert pickle.loads(pickle.dumps(games)) == games
