import json
import signal
import subprocess

import pytest
from django.core.management import CommandError, call_command

from tests.server import ALASKA, environment

# Stands in for a search, which no signal interrupts and which Python waits for before it exits.
ENDLESS_SEARCH = """import sys, threading, types
from concurrent.futures import ThreadPoolExecutor

def search():
    print("searching", file=sys.stderr, flush=True)
    threading.Event().wait()

def solve_deals(*arguments):
    yield 1, types.SimpleNamespace(verdict="lost", line=())
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(search).result()

sys.modules["games.engine.solver.batch"] = types.SimpleNamespace(solve_deals=solve_deals)
"""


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


def test_ctrl_c_in_a_long_search_is_quiet_and_keeps_what_was_solved(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(ENDLESS_SEARCH)
    env = environment(tmp_path, PYTHONPATH=str(tmp_path), PYTHONUNBUFFERED="")
    command = [ALASKA, "solve", "1-2", "--variant", "yukon"]
    with subprocess.Popen(command, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as solving:
        try:
            assert solving.stderr.readline() == "searching\n"
            solving.send_signal(signal.SIGINT)
            assert solving.communicate(timeout=30) == ("1: lost\n", "")
        finally:
            solving.kill()
    assert solving.returncode == -signal.SIGINT  # so that a shell's loop stops too
