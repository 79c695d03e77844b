"""Results recorded from PySolFC, kept outside the project."""

import json
from pathlib import Path

import pytest

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "reference"


def reference_lines(name):
    if not (FOLDER / name).exists():
        pytest.skip(f"The reference file {name} is not in ../shared/reference")
    return (FOLDER / name).read_text().splitlines()


def reference_records(name):
    return [json.loads(line) for line in reference_lines(name)]
