from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.auth import player_of
from games.api.schema import documented
from games.common import queues
from games.common.days import parse_daily
from games.common.limits import GAMES
from games.inputs.new_game import NewGameInput, RulesInput
from games.services import assessments, par
from games.services.daily import daily_for
from stats.daily import read_daily
from stats.selectors.accuracy import Accuracy, recent_accuracy
from stats.selectors.deals import DealFigures, deal_figures
from stats.selectors.filters import LONGEST_RANGE, QUERY, parse_filters
from stats.selectors.leaderboards import OwnLeaderboard
from stats.selectors.records import Record, record_of
from stats.selectors.reports import Report, grouped_totals_of, report_of


class PublicView(APIView):
    """Anyone may read it, with or without a player."""

    permission_classes = ()


class Today(PublicView):
    @documented("read_today", {200: OwnLeaderboard})
    def get(self, request: Request) -> Response:
        """Returns today's daily challenge, with its leaderboard and the caller's rank and streaks."""
        return Response(read_daily(parse_daily(None), player_of(request)))


class OneDaily(PublicView):
    @documented("read_daily", {200: OwnLeaderboard})
    def get(self, request: Request, date: str) -> Response:
        """Returns one day's daily challenge. Its deal number is included once the day is over."""
        return Response(read_daily(parse_daily(date), player_of(request)))


class DailyConcession(APIView):
    @documented("concede_daily", {204: None}, errors=[422, 429])
    def post(self, request: Request, date: str) -> Response:
        """Gives up a past daily challenge, to watch the expert. The caller's later win of it is assisted."""
        GAMES.consume(player_of(request))
        par.concede(player_of(request), daily_for(parse_daily(date)).date)  # Nobody may have played that day yet.
        return Response(status=204)


class OneDeal(PublicView):
    @documented("read_deal", {200: DealFigures}, query={"variant": str, "level": str})
    def get(self, request: Request, number: str) -> Response:
        """Returns statistics for one deal. `level` only selects the rule for empty columns."""
        rules = {key: request.GET.get(key) for key in ("variant", "level")}
        spec = NewGameInput.parse({"deal": number, **rules}).to_spec()
        return Response(deal_figures(player_of(request), str(spec.deal), spec.variant, spec.level))


class RecordWithAccuracy(Record):
    accuracy: Accuracy


class MyRecord(APIView):
    @documented("read_record", {200: RecordWithAccuracy}, query={"variant": str})
    def get(self, request: Request) -> Response:
        """Returns the player's statistics for one variant."""
        player_id, variant = player_of(request), RulesInput.parse({"variant": request.GET.get("variant")}).variant
        accuracy, unassessed = recent_accuracy(player_id, variant)
        assessments.schedule(unassessed)
        return Response({**record_of(player_id, variant), "accuracy": accuracy})


class Everyone(PublicView):
    @documented("read_stats", {200: Report}, query=QUERY, errors=[429])
    def get(self, request: Request) -> Response:
        """Returns statistics for all players. The default range is the last ten years."""
        filters = parse_filters(request.GET, LONGEST_RANGE)
        return Response(queues.BULK.run(lambda: report_of(filters, grouped_totals_of(filters))))
