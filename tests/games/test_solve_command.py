import json
import os
import signal
import subprocess
from io import BytesIO
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from games.engine import fair_deals
from tests.server import ALASKA, environment

# Stands in for a search, which no signal interrupts and which Python waits for before it exits. The system may give
# Ctrl-C to any thread: here it is the searching one, which wakes no other.
ENDLESS_SEARCH = """import signal, sys, threading, time, types
from concurrent.futures import ThreadPoolExecutor

def search(*arguments):
    assert threading.current_thread() is not threading.main_thread()
    time.sleep(0.2)
    signal.raise_signal(signal.SIGINT)
    threading.Event().wait()

def solve_deals(*arguments):
    yield 1, types.SimpleNamespace(verdict="lost", line=()), None
    with ThreadPoolExecutor(1) as pool:
        yield pool.submit(search).result()

sys.modules["games.engine.solver.batch"] = types.SimpleNamespace(solve_deals=solve_deals, BUDGET=0)
sys.modules["games.engine.solver.analysis"] = types.SimpleNamespace(analyse=search)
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


def test_a_grade_agrees_with_the_pool_and_a_lost_deal_is_not_fair(capsys):
    number, rate = next(row[2:] for row in fair_deals.read() if row[:2] == ("alaska", "normal"))
    lines = printed(capsys, "solve", str(number), "1", "--json", "--grade").splitlines()
    pooled, lost = (json.loads(line)["grade"] for line in lines)
    assert pooled["win_rate"] == pytest.approx(rate, abs=0.006)
    assert (pooled["levels"], pooled["fair"]) == (["normal"], True)
    assert 0 < pooled["chance"] <= 1
    assert (lost["win_rate"], lost["fair"]) == (0, False)


def test_the_level_picks_the_rule_for_spaces(capsys):
    call_command("solve", "1", "--level", "EASY")
    assert capsys.readouterr().out.startswith("1: winnable in")


@pytest.mark.parametrize(("typed", "cause"), [("9-2", "backwards"), ("x", "whole number"), ("0", "start at 1")])
def test_bad_deals_name_their_cause(typed, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("solve", typed)


@pytest.mark.parametrize(("asked", "solved"), [(["1-2"], "1: lost\n"), (["--position", "deal.txt"], "")])
def test_ctrl_c_in_a_long_search_is_quiet_and_keeps_what_was_solved(capsys, tmp_path, asked, solved):
    (tmp_path / "deal.txt").write_text(printed(capsys, "deal", "2"))
    (tmp_path / "sitecustomize.py").write_text(ENDLESS_SEARCH)
    path = os.pathsep.join([str(tmp_path), os.environ.get("PYTHONPATH", "")])
    env = environment(tmp_path, PYTHONPATH=path, PYTHONUNBUFFERED="")
    command = [ALASKA, "solve", *asked, "--variant", "yukon"]
    solving = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=30)
    assert solving.stdout == solved
    assert solving.stderr == ""
    assert solving.returncode == -signal.SIGINT  # so that a shell's loop stops too


def printed(capsys, *arguments):
    call_command(*arguments)
    return capsys.readouterr().out


def test_a_printed_deal_is_solved_as_its_number_is(capsys, tmp_path):
    (saved := tmp_path / "deal.txt").write_text(printed(capsys, "deal", "#2"), encoding="utf-8-sig", newline="\r\n")
    assert "2: " + printed(capsys, "solve", "--position", str(saved)) == printed(capsys, "solve", "2")


def test_the_shortest_is_shorter_and_is_called_the_shortest_found(capsys):
    usual, short = (printed(capsys, "solve", "2", *flags).splitlines() for flags in ([], ["--shortest"]))
    assert len(short[1]) < len(usual[1])
    assert short[0].endswith("(the shortest found)")


def test_the_command_and_the_api_give_the_same_odds_and_line(capsys, monkeypatch, script):
    text = printed(capsys, "deal", "3", "--hide")
    monkeypatch.setattr("sys.stdin", SimpleNamespace(buffer=BytesIO(text.encode())))
    answer = script.post("/api/analyses/", {"position": text}).json()
    assert answer == json.loads(printed(capsys, "solve", "--position", "-", "--json"))
    assert answer["verdict"] == "unknown"
    assert 0.5 < answer["odds"] < 1
    view = script.play(script.start(deal="3"), answer["line"])
    assert sum(column["down"] for column in view["columns"]) == 20


def test_an_analysis_needs_no_player_and_follows_the_rules_asked_for(capsys, client):
    def verdict(**rules):
        body = {"position": printed(capsys, "deal", "1"), **rules}
        return client.post("/api/analyses/", body, "application/json").json()["verdict"]

    assert verdict() == "lost"
    assert verdict(level="easy") == "winnable"


def test_a_bad_position_names_its_cause(script, tmp_path):
    refused = script.post("/api/analyses/", {"position": "AS\nAS"})
    assert refused.status_code == 400
    assert refused.json()["error"]["message"].startswith("Line 2: the Ace of spades appears twice")
    with pytest.raises(CommandError, match="No such file"):
        call_command("solve", "--position", str(tmp_path / "none"))
