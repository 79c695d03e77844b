from collections.abc import Collection

from games import changes
from games.models import Game
from games.writer import writer


def set_hidden(game_ids: Collection[int], hidden: bool) -> None:
    """Takes wins off their leaderboards, or puts them back. They count everywhere else either way."""

    def store() -> None:
        for game in Game.objects.filter(pk__in=game_ids).select_for_update().order_by("pk"):
            changes.update(game, hidden=hidden)

    writer.run(store)
