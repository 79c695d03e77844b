"""Results recorded from other programs. README.md gives their sources."""

import gzip
import json
from pathlib import Path


def reference_lines(name):
    return gzip.decompress(Path(__file__).with_name(f"{name}.gz").read_bytes()).decode().splitlines()


def reference_records(name):
    return [json.loads(line) for line in reference_lines(name)]
