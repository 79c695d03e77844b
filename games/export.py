"""Everything that the site holds about a player, as one JSON document."""

from collections import defaultdict
from collections.abc import Iterator
from typing import TypedDict

import orjson

from .models import Game, LogEntry, Player
from .names import name_of
from .selectors import LoggedAction, View, logged_action, view_of

_GAMES_AT_ONCE = 100


class ExportedGame(View):
    started_at: str | None
    won_at: str | None
    log: list[LoggedAction]


class Export(TypedDict):
    name: str
    created_at: str
    games: list[ExportedGame]


def export(player: Player) -> Iterator[bytes]:
    """In pieces, since a keen player's logs run to many megabytes."""
    yield orjson.dumps({"name": name_of(player.pk), "created_at": player.created_at, "games": []}).removesuffix(b"]}")
    last = 0
    while games := list(Game.objects.filter(player=player, pk__gt=last).order_by("pk")[:_GAMES_AT_ONCE]):
        logs = defaultdict(list)
        for entry in LogEntry.objects.filter(game__in=games).order_by("game", "version"):
            logs[entry.game_id].append(logged_action(entry))
        rows = [{**view_of(g), "started_at": g.started_at, "won_at": g.won_at, "log": logs[g.pk]} for g in games]
        yield (b"," if last else b"") + orjson.dumps(rows)[1:-1]
        last = games[-1].pk
    yield b"]}"
