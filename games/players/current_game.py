"""A player's current game is the one last dealt, played or resumed. The front page opens it."""

from games.models import Game
from games.store.batch import Batch


def make_current(batch: Batch, game: Game) -> None:
    for other in batch.matching(player_id=game.player_id, left_at=None):
        other.left_at = other.acted_at
    game.left_at = None


def choose_current(batch: Batch, player_id: int) -> None:
    """Picks one current game after a merge, preferring a game in progress to a won or untouched one."""
    if current := batch.matching(player_id=player_id, left_at=None):
        make_current(batch, max(current, key=lambda game: (bool(game.started_at and not game.won_at), game.acted_at)))
