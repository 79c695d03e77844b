from collections.abc import Sequence
from itertools import chain
from typing import Any


def values(rows: Sequence[Sequence[Any]]) -> tuple[str, list[Any]]:
    """A VALUES clause and its parameters. `executemany` would wait for the database, and the GIL, once a row."""
    row = f"({', '.join(['%s'] * len(rows[0]))})"
    return f"VALUES {', '.join([row] * len(rows))}", list(chain.from_iterable(rows))
