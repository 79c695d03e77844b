import json
import os
import re
import subprocess
import sys
from pathlib import Path

from django.core.management import call_command

DOCS = Path(__file__).parents[2] / "docs"


def examples_in(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(), re.DOTALL)


def run_python(example, server):
    command = [sys.executable, "-c", example.replace("127.0.0.1:8000", server.url.removeprefix("http://"))]
    return subprocess.run(command, capture_output=True, text=True, env={**os.environ, "no_proxy": "127.0.0.1"})


def test_the_schema_is_valid_and_describes_actions(client, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema.yml")
    act = client.get("/api/schema/").json()["paths"]["/api/games/{game_id}/actions/"]["post"]
    required = act["requestBody"]["content"]["application/json"]["schema"]["required"]
    assert sorted(required) == ["action_id", "type", "version"]


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", "--check", "--dry-run")


def test_the_curl_session_in_the_docs_works_as_written(server):
    session = examples_in("api.md", "sh")[0].replace("http://127.0.0.1:8000", server.url)
    printed = subprocess.run(["bash", "-ec", session], capture_output=True, text=True, check=True).stdout
    move, undo, log = (json.loads(line) for line in printed.splitlines())
    assert move["game"]["moves"] == 1
    assert undo["game"]["can_redo"] is True
    assert log["count"] == 2


def test_the_examples_on_the_other_api_pages_work_after_the_curl_session(server):
    pages = ["api", "api-solver", "api-circles", "sync", "api-statistics", "api-players", "bots"]
    examples = [text for page in pages for text in examples_in(f"{page}.md", "sh")]
    script = "\n".join(examples).replace("http://127.0.0.1:8000", server.url)
    # With --fail, an error reply stops the script, where it would otherwise only be printed.
    script = 'curl() { command curl --fail "$@"; }\n' + script
    ran = subprocess.run(["bash", "-eo", "pipefail", "-c", script], capture_output=True, text=True)
    assert ran.returncode == 0, ran.stdout + ran.stderr


def test_the_socket_example_in_the_docs_plays_its_move(server):
    played = run_python(examples_in("api.md", "python")[1], server)
    assert played.stdout == "['4D-3D']\n", played.stderr


def test_the_example_bot_in_the_docs_wins_its_game(server):
    played = run_python(examples_in("api.md", "python")[0], server)
    assert re.fullmatch(r"Won after \d+ moves\n", played.stdout), played.stderr
