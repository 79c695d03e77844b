from django.utils.translation import gettext as _
from pydantic import ConfigDict
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common import limits
from games.common.errors import RequestError, game_is_won, no_player
from games.engine.messages import Malformed
from games.engine.puzzle_text import parse_puzzle
from games.engine.puzzles import without_peeking
from games.engine.rules import rules_for
from games.engine.verdicts import Analysis, AnalysisJson
from games.inputs.base import FreeText
from games.inputs.new_game import RulesInput
from games.selectors.games import own_game, parse_game_id
from games.selectors.knowledge import knowledge_of
from games.services import hints, solver_pool

from .auth import player_of
from .schema import documented


class AnalysisInput(RulesInput):
    model_config = ConfigDict(json_schema_extra={"minProperties": 1})

    position: FreeText | None = None
    game: FreeText | None = None


class Analyses(APIView):
    permission_classes = ()

    @documented("analyse", {200: AnalysisJson}, AnalysisInput, errors=[404, 422, 429])
    def post(self, request: Request) -> Response:
        """Analyses a position, or one of the caller's games, and returns a verdict and a line of moves.

        If some cards are unknown, the line ends when the next card is turned over. A `game` is analysed using only the
        cards that its player has seen, and is marked as assisted.
        """
        data = AnalysisInput.parse(request.data)
        if data.game is not None and data.model_fields_set == {"game"}:
            return Response(_analyse_game(player_of(request), data.game).as_json())
        if data.game is not None or data.position is None:
            raise RequestError("invalid", _("Send either 'position', or 'game' alone."))
        try:
            puzzle = parse_puzzle(data.position)
        except Malformed as error:
            raise RequestError.of(error) from None
        limits.SEARCHES.consume(player_of(request) or limits.address_of(request))
        return Response(solver_pool.analysis(rules_for(data.variant, data.level), puzzle).as_json())


def _analyse_game(player_id: int | None, game_id: str) -> Analysis:
    if player_id is None:
        raise no_player()
    limits.SEARCHES.consume(player_id)
    game = own_game(player_id, parse_game_id(game_id))
    if game.won_at:
        raise game_is_won()
    position = game.history.position
    analysis = solver_pool.analysis(game.rules, without_peeking(position, knowledge_of(game).known(position)))
    hints.mark_assisted(game)
    return analysis
