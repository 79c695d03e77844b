"""What staff may change."""

from collections.abc import Collection

from games.models import Game
from games.store.batch import Batch
from games.store.writer import writer


def set_hidden(game_ids: Collection[int], hidden: bool) -> None:
    """Takes wins off their leaderboards, or puts them back. They count everywhere else either way."""

    def store(batch: Batch) -> None:
        for game in batch.load(game_ids):
            game.hidden = hidden

    writer.run(store, *Game.objects.filter(pk__in=game_ids).values_list("player_id", flat=True))
