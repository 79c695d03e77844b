from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common import limits
from games.common.errors import RequestError
from games.engine.messages import Malformed
from games.engine.puzzle_text import parse_puzzle
from games.engine.rules import rules_for
from games.engine.verdicts import AnalysisJson
from games.inputs.base import FreeText
from games.inputs.new_game import RulesInput
from games.services import solver_pool

from .auth import player_of
from .schema import documented


class AnalysisInput(RulesInput):
    position: FreeText


class Analyses(APIView):
    permission_classes = ()

    @documented("analyse", {200: AnalysisJson}, AnalysisInput, errors=[429])
    def post(self, request: Request) -> Response:
        """The verdict and a line for any position. With `??` cards, the odds and the best line to the next turn."""
        data = AnalysisInput.parse(request.data)
        try:
            puzzle = parse_puzzle(data.position)
        except Malformed as error:
            raise RequestError.of(error) from None
        limits.SEARCHES.consume(player_of(request) or limits.address_of(request))
        return Response(solver_pool.analysis(rules_for(data.variant, data.level), puzzle).as_json())
