"""A site that can fill a browser's reserve at once, and whose daily challenge is a deal with a known win."""

import sqlite3
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count
from zoneinfo import ZoneInfo

from games.engine.levels import BANDS
from tests.server import ZONE_AT_NOON, Server

TODAY = datetime.now(ZoneInfo(ZONE_AT_NOON)).date().isoformat()


@contextmanager
def stocked_server(folder, **settings):
    """The pools are filled with ungraded deals, because grading enough of them would take minutes."""
    site, numbers = Server(folder, DATABASE_URL="", **settings), count(10**9)
    path = site.folder / "alaska.sqlite3"
    if not path.exists():
        site.start().stop()
    with closing(sqlite3.connect(path)) as database, database:
        database.executemany(
            "INSERT INTO games_stockeddeal (variant, level, deal, stale) VALUES (?, ?, ?, false)",
            [(*pool, next(numbers)) for pool in BANDS for _ in range(300)],
        )
        database.execute("INSERT OR REPLACE INTO games_daily (date, deal, predicted) VALUES (?, 3, 0.5)", [TODAY])
    with site:
        yield site


def transferred_bytes(request):
    """Both directions, with headers, as compressed."""
    return sum(request.sizes().values())
