from typing import NotRequired, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common import limits
from games.common.errors import RequestError
from games.engine.messages import Malformed
from games.engine.puzzle_text import parse_puzzle
from games.engine.rules import rules_for
from games.engine.verdicts import AnalysisJson
from games.inputs.fields import Fields
from games.inputs.new_game import LevelName, VariantName, parse_game_request
from games.services import solver_pool

from .auth import player_of
from .schema import documented


class PuzzleJson(TypedDict):
    position: str
    variant: NotRequired[VariantName]
    level: NotRequired[LevelName]


class Analyses(APIView):
    permission_classes = ()

    @documented("analyse", {200: AnalysisJson}, PuzzleJson, refusals=[429])
    def post(self, request: Request) -> Response:
        """The verdict and a line for any position. With `??` cards, the odds and the best line to the next turn."""
        text = Fields(request.data, PuzzleJson.__annotations__).typed("position")
        order = parse_game_request({key: request.data.get(key) for key in ("variant", "level")})
        try:
            puzzle = parse_puzzle(text)
        except Malformed as error:
            raise RequestError.of(error) from None
        limits.SEARCHES.consume(player_of(request) or limits.address_of(request))
        return Response(solver_pool.analysis(rules_for(order.variant, order.level), puzzle).as_json())
