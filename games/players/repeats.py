"""Of a player's games on one deal and variant, one counts. The others are repeats."""

from collections import defaultdict
from collections.abc import Collection

from games.models import Game
from games.store.batch import Batch

# A script can store thousands of games of one deal, and loading them all would hold up the writer.
MAX_GAMES_LOADED = 20


def update_flags(batch: Batch, player_id: int, changed: Collection[Game]) -> None:
    """Sets `repeat` after games were added or transferred, or after an action in a repeat.

    An action in the game that counts cannot turn it into a repeat, so it needs no call.
    """
    candidates = set(changed)
    for deal in {game.deal for game in changed}:
        # The games that count now sort first, so they are always among the candidates.
        same_deal = Game.objects.filter(player_id=player_id, deal=deal).order_by("repeat")
        candidates.update(batch.load(list(same_deal.values_list("pk", flat=True)[:MAX_GAMES_LOADED])))
    groups = defaultdict(list)
    for game in candidates:
        groups[game.deal, game.variant].append(game)
    for games in groups.values():
        counted = _game_that_counts(games)
        for game in games:
            game.repeat = game is not counted


def _game_that_counts(games: list[Game]) -> Game:
    """The game that was started first or, if that is a daily, its best game. If none is started, the newest."""
    if not (started := [game for game in games if game.started_at]):
        return max(games, key=lambda game: game.pk)
    first = min(started, key=lambda game: (game.started_at, game.pk))
    return min((game for game in started if game.daily == first.daily), key=_best_first) if first.daily else first


def _best_first(game: Game) -> tuple[int, ...]:
    if game.won_at:
        return 0, not game.ranked, game.assisted, game.moves, game.pk
    return 1, -game.turned, -game.moves, game.pk
