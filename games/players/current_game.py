"""A player's current game is the one last dealt, played or resumed. The front page opens it."""

from games.models import Game
from games.store.batch import Batch

from . import personal_bests, results


def make_current(batch: Batch, game: Game, was_just_dealt: bool = False) -> None:
    _leave_others(batch, game)
    if not game.started_at and not game.daily:
        personal_bests.end_streak_if_abandoning(game, was_just_dealt)


def choose_current(batch: Batch, player_id: int) -> None:
    """Picks one current game after a merge, preferring a game in progress to a won or untouched one."""
    if current := batch.matching(player_id=player_id, left_at=None):
        _leave_others(batch, max(current, key=lambda game: (bool(game.started_at and not game.won_at), game.acted_at)))


def _leave_others(batch: Batch, game: Game) -> None:
    for other in batch.matching(player_id=game.player_id, left_at=None):
        other.left_at = other.acted_at
    game.left_at = None
    if game.repeat or not game.started_at:
        results.take_over(batch, game)
