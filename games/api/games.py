from typing import Annotated, NotRequired, TypedDict

from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.common import limits
from games.common.errors import ErrorReply, RequestError
from games.common.metrics import ACTION_SECONDS
from games.engine.history import STEP_BYTES
from games.inputs.actions import Action, AttemptInput, echoed_id
from games.inputs.base import Input, one_of
from games.inputs.new_game import NewGameInput
from games.models import Game
from games.selectors.games import own_game, parse_game_id, unfinished_games
from games.selectors.representations import (
    FRAMES_AT_ONCE,
    LoggedAction,
    Replay,
    View,
    logged_action,
    replay_of,
    view_of,
)
from games.services import deal, hints, play, review
from games.services.shortest import with_shortest_line

from .auth import player_of
from .errors import error_response
from .paging import PAGE_QUERY, page_of, paged
from .schema import documented
from .streaming import stream_json


class RefusedAction(ErrorReply):
    action_id: str | None
    game: View


class RefusedActionOrRequest(ErrorReply):
    """`action_id` and `game` are missing if the server rejected the request before it read the game."""

    action_id: NotRequired[str | None]
    game: NotRequired[View]


class GamesQuery(Input):
    only: Annotated[str, one_of(["unfinished"])] | None = None


class ListedGame(View):
    played_at: NotRequired[str]  # The time of the last action. Only the list of unfinished games has it.


_REFUSED = dict.fromkeys([409, 422], RefusedAction) | dict.fromkeys([400, 413, 429], RefusedActionOrRequest)


def requested_game(request: Request, game_id: str) -> Game:
    return own_game(player_of(request), parse_game_id(game_id))


def count_new_games(request: Request, player_id: int, count: int = 1) -> None:
    limits.GAMES.consume(player_id, count)
    limits.GAMES_BY_ADDRESS.consume(limits.address_of(request), count)


def _with_time(game: Game) -> ListedGame:
    return {**view_of(game), "played_at": game.acted_at.isoformat()}


class Games(APIView):
    @documented("list_games", {200: page_of(ListedGame)}, query=PAGE_QUERY | {"only": str}, errors=[400, 404, 429])
    def get(self, request: Request) -> Response:
        """Lists the player's games, newest first. `only=unfinished` lists those in progress, last played first."""
        if GamesQuery.parse({"only": request.query_params.get("only") or None}).only:
            return paged(request, unfinished_games(player_of(request)), _with_time)
        return paged(request, Game.objects.filter(player_id=player_of(request)).order_by("-pk"), view_of)

    @documented("start_game", {200: View, 201: View}, NewGameInput, errors=[404, 429])
    def post(self, request: Request) -> Response:
        """Starts a game. If the player has already started that daily challenge, returns that game with 200."""
        spec = NewGameInput.parse(request.data).to_spec()
        count_new_games(request, player_of(request))
        view, is_new = deal.start_game(player_of(request), spec, view_of)
        return Response(view, 201 if is_new else 200)


class OneGame(APIView):
    @documented("read_game", {200: View})
    def get(self, request: Request, game_id: str) -> Response:
        """Returns the current state of a game."""
        return Response(view_of(requested_game(request, game_id)))


class Log(APIView):
    @documented("read_log", {200: page_of(LoggedAction)}, query=PAGE_QUERY, errors=[429])
    def get(self, request: Request, game_id: str) -> Response:
        """Lists a game's accepted actions, oldest first."""
        return paged(request, requested_game(request, game_id).log.order_by("version"), logged_action)


class Actions(APIView):
    @documented("act", {200: play.Answer, **_REFUSED}, Action)
    def post(self, request: Request, game_id: str) -> Response:
        """Applies an action, such as a move or an undo. It is safe to retry with the same `action_id`."""
        limits.ACTIONS.consume(player_of(request))
        data = None
        try:
            data = request.data
            action = Action.parse(data)
        except RequestError as refusal:
            answer = play.refused(echoed_id(data), requested_game(request, game_id), refusal)
        else:
            with ACTION_SECONDS.labels("rest").time():
                answer = play.act(player_of(request), limits.address_of(request), parse_game_id(game_id), action)
        return error_response(answer) if "error" in answer else Response(answer)


class Hints(APIView):
    @documented("hint", {200: hints.Hint}, errors=[422, 429])
    def post(self, request: Request, game_id: str) -> Response:
        """Suggests the next move, and marks the game as assisted. The game's version does not change."""
        limits.SEARCHES.consume(player_of(request))
        return Response(hints.hint(requested_game(request, game_id)))


class Outlooks(APIView):
    @documented("outlook", {200: hints.Outlook}, errors=[422, 429])
    def post(self, request: Request, game_id: str) -> Response:
        """Says whether the game can still be won, and marks it as assisted."""
        limits.SEARCHES.consume(player_of(request))
        return Response(hints.outlook(requested_game(request, game_id)))


class ShortestWin(TypedDict):
    moves: int
    line: list[str] | None  # not while a daily is open


class Shortest(APIView):
    @documented("read_shortest", {200: ShortestWin}, errors=[422, 429])
    def get(self, request: Request, game_id: str) -> Response:
        """For a won game, returns the shortest win that the solver finds for its deal."""
        limits.SEARCHES.consume(player_of(request))
        game = with_shortest_line(requested_game(request, game_id))
        line = [str(step.move) for step in game.history.steps(0, game.depth)]
        return Response(ShortestWin(moves=game.depth, line=line if game.public_deal else None))


class Replays(APIView):
    @documented("read_replay", {200: Replay}, errors=[429])
    def get(self, request: Request, game_id: str) -> HttpResponseBase:
        """Returns the game's moves, with the visible cards at the deal and after each move."""
        return replay_response(request, requested_game(request, game_id))


def replay_response(request: Request, game: Game) -> HttpResponseBase:
    if len(game.line) + len(game.kept) < STEP_BYTES * FRAMES_AT_ONCE:
        return HttpResponse(replay_of(game), content_type="application/json")
    return stream_json(request, replay_of(game))


class Reviews(APIView):
    @documented("review", {200: review.Review}, errors=[429])
    def post(self, request: Request, game_id: str) -> Response:
        """Returns the game's accuracy and its biggest mistakes. An unfinished game is marked as assisted."""
        limits.SEARCHES.consume(player_of(request))
        return Response(review.review(requested_game(request, game_id)))


class Attempts(APIView):
    @documented("try_moves", {200: review.Attempt}, AttemptInput, errors=[422, 429])
    def post(self, request: Request, game_id: str) -> Response:
        """Evaluates other moves in place of move `number`. An unfinished game is marked as assisted."""
        data = AttemptInput.parse(request.data)
        limits.SEARCHES.consume(player_of(request))
        return Response(review.attempt(requested_game(request, game_id), data.number, data.moves))
