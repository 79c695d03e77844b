"""The lesson on the rules is played on the device, which reports only that it was begun or finished."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common.limits import ACTIONS
from games.inputs.base import Input
from games.models import LessonProgress
from games.players.lifecycle import record_lesson

from .auth import player_of
from .schema import documented


class LessonInput(Input):
    finished: bool


class MyLesson(APIView):
    @documented("record_lesson", {204: None}, LessonInput, errors=[429])
    def post(self, request: Request) -> Response:
        """Records that the player has started or finished the lesson on the rules. It is safe to retry."""
        ACTIONS.consume(player_of(request))
        finished = LessonInput.parse(request.data).finished
        record_lesson(player_of(request), LessonProgress.FINISHED if finished else LessonProgress.BEGUN)
        return Response(status=204)
