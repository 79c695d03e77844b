from collections.abc import Callable
from typing import TypedDict

from django.http import HttpRequest, HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.auth import player_of
from games.api.games import replay_response, requested_game
from games.api.schema import documented
from games.api.transfers import CodeJson, qr_code
from games.circles import deals, members
from games.circles.inputs import ChangesJson, FoundingJson, GameJson, JoiningJson, parse_before, parse_circle_id
from games.circles.members import Result
from games.circles.nicknames import LONGEST_NAME, cleaned, parse_nickname
from games.circles.standings import OwnCircle, own_circle
from games.inputs.fields import Fields
from games.selectors.games import parse_game_id
from games.selectors.representations import Replay
from games.store.batch import CIRCLES_LOCK, Batch
from games.store.writer import writer

from .limits import CIRCLE_CHANGES
from .models import Member, SharedDeal


class Invitation(TypedDict):
    id: str  # the circle's
    link: str
    qr: str  # the link, as SVG


class Listed(TypedDict):
    id: str
    name: str
    me: str
    nickname: str
    deal: str | None  # the id of the asked game's deal, if the circle has shared it


class MyCircles(TypedDict):
    circles: list[Listed]


def _invitation(request: HttpRequest, member: Member, deal: SharedDeal | None = None) -> Invitation:
    # After the #, the code reaches no log, referrer or link preview.
    parts = [member.circle.code, member.circle_id, *([deal.pk] if deal else [])]
    link = f"{request.build_absolute_uri('/circles/join/')}#{'-'.join(map(str, parts))}"
    return {"id": str(member.circle_id), "link": link, "qr": qr_code(link)}


def _member(request: Request, circle_id: str) -> Member:
    return members.membership(player_of(request), parse_circle_id(circle_id))


def _change(request: Request, circle_id: str, work: Callable[[Batch, Member], Result]) -> Result:
    CIRCLE_CHANGES.consume(player_of(request))
    return members.change(player_of(request), parse_circle_id(circle_id), work)


class Circles(APIView):
    @documented("list_circles", {200: MyCircles}, query={"game": str}, refusals=[404])
    def get(self, request: Request) -> Response:
        """The player's circles and, for a game of theirs, which of them have its deal."""
        mine, shared = members.memberships(player_of(request)), {}
        if (asked := request.GET.get("game")) and (game := requested_game(request, asked)).public_deal:
            found = SharedDeal.objects.filter(circle__in=[each.circle_id for each in mine], **deals.key_of(game))
            shared = {each.circle_id: str(each.pk) for each in found}
        listed = [
            Listed(
                id=str(one.circle_id),
                name=one.circle.name,
                me=str(one.pk),
                nickname=one.nickname,
                deal=shared.get(one.circle_id),
            )
            for one in mine
        ]
        return Response(MyCircles(circles=listed))

    @documented("found_circle", {201: Invitation}, FoundingJson, refusals=[404, 429])
    def post(self, request: Request) -> Response:
        """Founds a circle. With `game`, it shares that game's deal."""
        fields, player_id = Fields(request.data, FoundingJson.__annotations__), player_of(request)
        nickname = parse_nickname(fields.typed("nickname"))
        name = cleaned(fields.typed("name"), LONGEST_NAME) if fields.has("name") else ""
        game = requested_game(request, fields.typed("game")) if fields.has("game") else None
        CIRCLE_CHANGES.consume(player_id)

        def create(batch: Batch) -> tuple[Member, SharedDeal | None]:
            member = members.create(batch, player_id, nickname, name or members.usual_name(nickname))
            return member, deals.share(member, game) if game else None

        return Response(_invitation(request, *writer.run(create, player_id, CIRCLES_LOCK)), 201)


class Joining(APIView):
    @documented("join_circle", {200: OwnCircle}, JoiningJson, refusals=[404, 429])
    def post(self, request: Request) -> Response:
        """Joins by a code or link. One who is a member already needs no nickname, and keeps theirs."""
        fields = Fields(request.data, JoiningJson.__annotations__)
        code, nickname = fields.typed("code"), fields.typed("nickname") if fields.has("nickname") else ""
        CIRCLE_CHANGES.consume(player_of(request))
        return Response(own_circle(members.join(player_of(request), members.circle_with(code), nickname)))


class LinkChecks(APIView):
    permission_classes = ()

    @documented("check_circle_link", {204: None}, CodeJson, refusals=[404])
    def post(self, request: Request) -> Response:
        """Says only whether a code or link still works."""
        members.circle_with(Fields(request.data, CodeJson.__annotations__).typed("code"))
        return Response(status=204)


class OneCircle(APIView):
    @documented("read_circle", {200: OwnCircle}, query={"before": str})
    def get(self, request: Request, circle_id: str) -> Response:
        """Its members, today's daily, the week and the latest deals, or those `before` the one with that id."""
        return Response(own_circle(_member(request, circle_id), parse_before(request.GET)))

    @documented("change_circle", {200: OwnCircle}, ChangesJson, refusals=[422, 429])
    def patch(self, request: Request, circle_id: str) -> Response:
        """Changes one's own nickname or, for the founder, the circle's name."""
        fields = Fields(request.data, ChangesJson.__annotations__)
        nickname = fields.has("nickname") and parse_nickname(fields.typed("nickname"))
        name = cleaned(fields.typed("name"), LONGEST_NAME) if fields.has("name") else None

        def rename(batch: Batch, member: Member) -> None:
            if nickname:
                members.rename_member(member, nickname)
            if name is not None:
                members.rename_circle(member, name)

        _change(request, circle_id, rename)
        return Response(own_circle(_member(request, circle_id)))


class Links(APIView):
    @documented("read_circle_link", {200: Invitation})
    def get(self, request: Request, circle_id: str) -> Response:
        """The link by which others join."""
        return Response(_invitation(request, _member(request, circle_id)))

    @documented("replace_circle_link", {200: Invitation}, refusals=[422, 429])
    def post(self, request: Request, circle_id: str) -> Response:
        """For the founder: a new link. The old one stops working."""
        _change(request, circle_id, lambda batch, member: members.replace_link(member))
        return self.get(request, circle_id)


class Members(APIView):
    @documented("remove_member", {204: None}, refusals=[422, 429])
    def delete(self, request: Request, circle_id: str, member_id: str) -> Response:
        """Leaves or, for the founder, removes another member and replaces the link."""
        _change(request, circle_id, lambda batch, member: members.remove(member, parse_circle_id(member_id)))
        return Response(status=204)


class Deals(APIView):
    @documented("share_deal", {200: Invitation}, GameJson, refusals=[429])
    def post(self, request: Request, circle_id: str) -> Response:
        """Shares the deal of one of the caller's games. The link leads straight to it."""
        game = requested_game(request, Fields(request.data, GameJson.__annotations__).typed("game"))
        shared = _change(request, circle_id, lambda batch, member: (member, deals.share(member, game)))
        return Response(_invitation(request, *shared))


class Concessions(APIView):
    @documented("give_up", {204: None}, GameJson, refusals=[422, 429])
    def post(self, request: Request, circle_id: str) -> Response:
        """Gives up the deal of a member's game, so as to watch it. The caller's later win of it is assisted."""
        game_id = parse_game_id(Fields(request.data, GameJson.__annotations__).typed("game"))
        _change(request, circle_id, lambda batch, member: deals.concede(batch, member, game_id))
        return Response(status=204)


class Replays(APIView):
    @documented("read_members_replay", {200: Replay}, refusals=[422, 429])
    def get(self, request: Request, circle_id: str, game_id: str) -> HttpResponseBase:
        """A member's game, for one who has won its deal or given it up."""
        return replay_response(request, deals.watched(_member(request, circle_id), parse_game_id(game_id))[0])
