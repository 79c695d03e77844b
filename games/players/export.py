"""Everything that the site holds about a player, as one JSON document."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypedDict

import orjson

from games.inputs.settings import Settings
from games.models import Game, LogEntry, Player
from games.players.names import name_of
from games.shapes import LoggedAction, View, logged_action, view_of

_GAMES_AT_ONCE = 100


class ExportedGame(View):
    started_at: str | None
    won_at: str | None
    log: list[LoggedAction]


class Export(TypedDict):
    name: str
    created_at: str
    settings: Settings
    games: list[ExportedGame]


def export(player: Player) -> Iterator[bytes]:
    """In pieces, since a keen player's logs run to many megabytes."""
    yield orjson.dumps(
        {"name": name_of(player.pk), "created_at": player.created_at, "settings": player.settings, "games": []}
    ).removesuffix(b"]}")
    last = 0
    while games := list(Game.objects.filter(player=player, pk__gt=last).order_by("pk")[:_GAMES_AT_ONCE]):
        logs = defaultdict(list)
        for entry in LogEntry.objects.filter(game__in=games).order_by("game", "version"):
            logs[entry.game_id].append(logged_action(entry))
        for game in games:
            row = {**view_of(game), "started_at": game.started_at, "won_at": game.won_at, "log": logs[game.pk]}
            yield (b"," if last else b"") + orjson.dumps(row)
            last = game.pk
    yield b"]}"
