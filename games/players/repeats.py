"""Of a player's games on one deal and variant, one counts. The others are repeats."""

from collections import defaultdict
from collections.abc import Collection

from games.models import Game
from games.store.batch import Batch


def settle(batch: Batch, player_id: int, deals: Collection[str]) -> None:
    """No action can cost the game that counts its place, so only a repeat's actions need this."""
    twins = defaultdict(list)
    for game in batch.matching(player_id=player_id, deal__in=deals):
        twins[game.deal, game.variant].append(game)
    for games in twins.values():
        counting = _counting(games)
        for game in games:
            game.repeat = game is not counting


def _counting(twins: list[Game]) -> Game:
    """The first to be started or, of a daily's games, the best. Until one is started, the newest stands in."""
    if not (started := [game for game in twins if game.started_at]):
        return max(twins, key=lambda game: game.pk)
    first = min(started, key=lambda game: (game.started_at, game.pk))
    return min((game for game in started if game.daily == first.daily), key=_order_of_merit) if first.daily else first


def _order_of_merit(game: Game) -> tuple[int, ...]:
    if game.won_at:
        return 0, not game.ranked, game.assisted, game.moves, game.pk
    return 1, -game.turned, -game.moves, game.pk
