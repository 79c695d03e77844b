import json
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.conftest import missing


@pytest.fixture
def node():
    """Calls a function that a module in this folder exports, in Node, and returns its result."""
    if not shutil.which("node"):
        missing("Node is not installed")

    def call(module, function, *arguments):
        command = ["node", Path(__file__).with_name("call.js"), module, function]
        done = subprocess.run(command, input=json.dumps(arguments), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return call
