"""Fills a SQLite site with a year of synthetic games. Nobody played them: they only give tables a realistic size."""

import random
import sqlite3
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta

from games.engine.deals import deal

DAYS = 365
KEEN_PLAYER = 1  # has a thousandth of the games
_COLUMNS = """player_id, variant, level, source, deal, daily, repeat, version, position, depth, moves, undos, hints,
milliseconds, assisted, turned, day, ranked, hidden, started_at, acted_at, won_at, line, left_at,
stamp, kept, dealt_at"""
_WIN_RATES = {"easy": 0.8, "normal": 0.3, "hard": 0.05, "classic": 0.06}


def _daily_deal(day):
    return str(10**19 + day.toordinal())


def _games(count, players, now):
    """The last hundredth are wins of today's daily."""
    generator, position, entrants = random.Random(1), deal(1).pack(), count // 100
    chance, levels = generator.random, [*_WIN_RATES, "normal"]
    for index in range(count):
        entrant, roll = index >= count - entrants, chance()
        moment = now if entrant else now - timedelta(days=DAYS * (1 - index / (count - entrants)))
        day, variant, level = moment.date(), ("alaska" if chance() < 0.8 else "yukon"), levels[int(chance() * 5)]
        player = 2 + int(players * index / count * (1 - chance() ** 8 * 0.5))
        source, number, daily = "dealt", str(10**9 + int(chance() * 9 * 10**9)), None
        if entrant or roll < 0.1:
            variant, level, source, number, daily = "alaska", "normal", "daily", _daily_deal(day), str(day)
        elif roll < 0.15:
            level, source, number = "classic", "chosen", str(1 + int(chance() ** 3 * 20_000))
        if entrant:
            player = KEEN_PLAYER if index == count - 1 else 1 + count - index
        elif chance() < 0.00102:
            player, variant = KEEN_PLAYER, "alaska"
        assisted, stamp = chance() < 0.2, str(moment.replace(tzinfo=None))
        won, moves = entrant or chance() < _WIN_RATES[level] + 0.4 * assisted, 75 + int(chance() ** 2 * 200)
        yield (
            *(player, variant, level, source, number, daily, False, 0, position, 0, moves, 0, 0),
            *(int(moves * 9000 * (0.2 + chance())), assisted, 21 if won else int(chance() * 21), str(day)),
            *(bool(won and daily), False, stamp, stamp, stamp if won else None, b"", stamp, 0, b"", stamp),
        )


def fill(site, count):
    """The statistics are then built by the real command."""
    assert site.command("migrate").returncode == 0
    now, players = datetime.now(UTC), count // 10
    days = [now.date() - timedelta(back) for back in range(DAYS + 1)]
    with closing(sqlite3.connect(site.folder / "alaska.sqlite3")) as database, database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-2000000")
        database.executemany(
            "INSERT INTO games_player (id, created_at, simulated, settings) VALUES (?, ?, 1, '{}')",
            ((number, str(now.replace(tzinfo=None))) for number in range(1, players + 3)),
        )
        database.executemany("INSERT INTO games_daily VALUES (?, ?, 0.3)", [(str(d), _daily_deal(d)) for d in days])
        database.executemany(
            f"INSERT INTO games_game ({_COLUMNS}) VALUES (?{', ?' * _COLUMNS.count(',')})",
            _games(count, players, now),
        )
    began = time.monotonic()
    rebuilt = site.command("rebuild_stats")
    assert rebuilt.returncode == 0, rebuilt.stderr
    print(f"rebuild_stats from nothing, {count:,} games: {time.monotonic() - began:.0f} s", flush=True)
    site.add_staff()
