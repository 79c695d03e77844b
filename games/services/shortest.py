"""The shortest win that the solver finds of a deal that a player has won."""

from copy import copy

from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.engine.deals import deal
from games.engine.history import History
from games.models import Game

from .solver_pool import shortest_win


def with_shortest_line(game: Game) -> Game:
    """Returns an unsaved copy of the game with the solver's line, or with the player's own if that is no longer."""
    if not game.won_at:
        raise RequestError("illegal", _("You can watch the shortest solution after you win this game."))
    result, line = copy(game), shortest_win(game.rules, int(game.deal))
    if 0 < len(line) < game.depth:
        result.history = History(deal(int(game.deal))).extend(line)
    return result
