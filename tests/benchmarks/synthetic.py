"""Fills a SQLite site with a year of synthetic games. Nobody played them: they only give tables a realistic size."""

import hashlib
import random
import sqlite3
from contextlib import closing
from datetime import timedelta
from itertools import compress

from games.engine.deals import deal
from games.engine.history import History
from games.engine.moves import parse_move
from games.engine.rules import rules_for
from tests.lines import WINNING_LINE

DAYS = 365
KEEN_PLAYER, KEEN_TOKEN = 1, "the keen player's token"
KEEN_GAMES = 10_000  # spread evenly through the site's
_COLUMNS = """player_id, variant, level, source, deal, daily, repeat, version, position, depth, moves, undos, hints,
milliseconds, assisted, turned, day, ranked, hidden, started_at, acted_at, won_at, line, left_at, stamp, kept, dealt_at,
result_started_at, result_day, result_level, result_source,
result_daily""".replace(",", "").split()
_WIN_RATES = {"easy": 0.8, "normal": 0.3, "hard": 0.05, "classic": 0.06}


def _daily_deal(day):
    return str(10**19 + day.toordinal())


def _games(count, keen_games, players, now):
    """The last hundredth are wins of today's daily."""
    generator, position, entrants = random.Random(1), deal(1).pack(), count // 100
    chance, levels = generator.random, [*_WIN_RATES, "normal"]
    keen = {each * (count - entrants) // (keen_games - 1) for each in range(keen_games - 1)}  # and today's daily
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
        elif index in keen:
            player, variant = KEEN_PLAYER, "alaska"
        assisted, stamp = chance() < 0.2, str(moment.replace(tzinfo=None))
        won, moves = entrant or chance() < _WIN_RATES[level] + 0.4 * assisted, 75 + int(chance() ** 2 * 200)
        yield (
            *(player, variant, level, source, number, daily, False, 0, position, 0, moves, 0, 0),
            *(int(moves * 9000 * (0.2 + chance())), assisted, 21 if won else int(chance() * 21), str(day)),
            *(bool(won and daily), False, stamp, stamp, stamp if won else None, b"", stamp, 0, b"", stamp),
            *(stamp, str(day), level, source, daily),
        )


def fill(site, count, now, keen_games=KEEN_GAMES):
    """The same games for the schema of any release. The statistics are left for `rebuild_stats`."""
    assert site.command("migrate").returncode == 0
    players, days = count // 10, [now.date() - timedelta(back) for back in range(DAYS + 1)]
    with closing(sqlite3.connect(site.folder / "alaska.sqlite3")) as database, database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-2000000")
        made = str(now.replace(tzinfo=None))
        rows = ((number, made, True, "{}", "[]") for number in range(1, players + 3))
        _insert(database, "games_player", ["id", "created_at", "simulated", "settings", "merged_ids"], rows)
        digest = hashlib.sha256(KEEN_TOKEN.encode()).hexdigest()
        _insert(database, "games_token", ["digest", "player_id"], [(digest, KEEN_PLAYER)])
        _insert(database, "games_daily", ["date", "deal", "predicted"], [(str(d), _daily_deal(d), 0.3) for d in days])
        _insert(database, "games_game", _COLUMNS, _games(count, keen_games, players, now))
        if database.execute("SELECT 1 FROM pragma_table_info('games_personalbest')").fetchone():
            # Bests are stored at each win, and no recount fills them in. Only the keen player's record is ever shown.
            columns = "player_id variant level streak best_streak moves milliseconds"
            columns += " unassisted_moves unassisted_milliseconds"
            rows = [(KEEN_PLAYER, "alaska", level, 1, 9, *(75, 135_000) * 2) for level in ("", *_WIN_RATES)]
            _insert(database, "games_personalbest", columns.split(), rows)


def add_lines(site):
    """Gives every win 97 moves and every other game 40, for an export to write. The games cannot be played after it."""
    won = History(deal(3)).play_line(rules_for("alaska", "classic"), map(parse_move, WINNING_LINE))
    with closing(sqlite3.connect(site.folder / "alaska.sqlite3")) as database, database:
        database.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        database.execute("UPDATE games_game SET line = ?, depth = iif(won_at IS NULL, 40, ?)", [won.line, won.depth])


def _insert(database, table, columns, rows):
    """Without the columns that this release does not have."""
    known = {name for (name,) in database.execute("SELECT name FROM pragma_table_info(?)", [table])}
    kept = [name in known for name in columns]
    statement = f"INSERT INTO {table} ({', '.join(compress(columns, kept))}) VALUES ({', '.join('?' * sum(kept))})"
    database.executemany(statement, ([*compress(row, kept)] for row in rows))
