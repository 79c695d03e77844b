"""A player has one game in hand: the one last dealt, played or gone back to. The front page resumes it."""

from games.models import Game
from games.store.batch import Batch


def make_current(batch: Batch, game: Game) -> None:
    for other in batch.matching(player_id=game.player_id, left_at=None):
        other.left_at = other.acted_at
    game.left_at = None


def choose_current(batch: Batch, player_id: int) -> None:
    """Of the games that two devices had in hand, one that is being played comes before a win or an untouched deal."""
    if held := batch.matching(player_id=player_id, left_at=None):
        make_current(batch, max(held, key=lambda game: (bool(game.started_at and not game.won_at), game.acted_at)))
