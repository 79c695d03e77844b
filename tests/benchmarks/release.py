"""The last release, checked out and installed beside this one, so that both are measured in one run."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from tests.server import Server

RELEASE = "0bd20fd"


def install_release():
    folder = Path(tempfile.gettempdir(), f"alaska-{RELEASE}")
    if not (folder / ".venv").exists():
        folder.mkdir(exist_ok=True)
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=Path(__file__).parents[2])
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        subprocess.run(["uv", "sync", "--quiet", "--locked", "--no-dev"], cwd=folder, check=True)
    return str(folder / ".venv/bin/alaska")


def programs():
    """By name: the `alaska` command of each, for `Server.program`."""
    return {"0.2.0": install_release(), "now": Server.program}


def site_of(program, folder, **settings):
    site = Server(folder, fresh=True, **settings)
    site.program = program
    if program != Server.program:
        site.env.pop("PYTHONPATH", None)  # so that the release runs its own code
    return site


@contextmanager
def serving(program, **settings):
    """A new site whose solver has loaded."""
    with tempfile.TemporaryDirectory() as folder, site_of(program, folder, **settings) as site:
        player = site.script()
        player.post(f"/api/games/{player.start(deal='3')['id']}/hint/")
        yield site
