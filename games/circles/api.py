from collections.abc import Callable
from typing import TypedDict

from django.http import HttpRequest, HttpResponseBase
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from games.api.auth import player_of
from games.api.games import count_new_games, replay_response, requested_game
from games.api.schema import documented
from games.api.transfers import CodeInput, qr_code
from games.circles import deals, members
from games.circles.challenges import MyCircles, mark_seen, my_circles
from games.circles.inputs import (
    DealIdInput,
    GameIdInput,
    JoinInput,
    NewCircleInput,
    RenameInput,
    parse_before,
    parse_circle_id,
)
from games.circles.members import Result
from games.circles.nicknames import LONGEST_NAME, cleaned, parse_nickname
from games.circles.standings import OwnCircle, own_circle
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


class InvitationDetails(TypedDict):
    name: str  # the circle's
    sender: str | None  # a nickname


class Rematch(TypedDict):
    deal: str  # the circle's id for it
    game: str  # the caller's


def _invitation(request: HttpRequest, member: Member, deal: SharedDeal | None = None) -> Invitation:
    # Browsers do not send the part after the #, so the code appears in no log, referrer or link preview.
    parts = [member.circle.code, member.circle_id, *([deal.pk] if deal else []), f"by{member.pk}"]
    link = f"{request.build_absolute_uri('/circles/join/')}#{'-'.join(map(str, parts))}"
    return {"id": str(member.circle_id), "link": link, "qr": qr_code(link)}


def _member(request: Request, circle_id: str) -> Member:
    return members.membership(player_of(request), parse_circle_id(circle_id))


def _change(request: Request, circle_id: str, work: Callable[[Batch, Member], Result]) -> Result:
    CIRCLE_CHANGES.consume(player_of(request))
    return members.change(player_of(request), parse_circle_id(circle_id), work)


class Circles(APIView):
    @documented("list_circles", {200: MyCircles}, query={"game": str}, errors=[404])
    def get(self, request: Request) -> Response:
        """Lists the player's circles. With `game`, it also says which of them have that game's deal."""
        game_id = request.GET.get("game")
        return Response(my_circles(player_of(request), requested_game(request, game_id) if game_id else None))

    @documented("found_circle", {201: Invitation}, NewCircleInput, errors=[404, 429])
    def post(self, request: Request) -> Response:
        """Creates a circle, and shares the deal of `game` if given. It is safe to retry with a `request_id`."""
        data, player_id = NewCircleInput.parse(request.data), player_of(request)
        nickname, name = parse_nickname(data.nickname), cleaned(data.name, LONGEST_NAME)
        game = None if data.game is None else requested_game(request, data.game)
        CIRCLE_CHANGES.consume(player_id)

        def create(batch: Batch) -> tuple[Member, SharedDeal | None]:
            member = members.create(batch, player_id, nickname, name, data.request_id)
            return member, deals.share(member, game) if game else None

        return Response(_invitation(request, *writer.run(create, player_id, CIRCLES_LOCK)), 201)


class Join(APIView):
    @documented("join_circle", {200: OwnCircle}, JoinInput, errors=[404, 429])
    def post(self, request: Request) -> Response:
        """Joins a circle with a code or link. An existing member needs no nickname, and keeps their own."""
        data = JoinInput.parse(request.data)
        CIRCLE_CHANGES.consume(player_of(request))
        return Response(own_circle(members.join(player_of(request), members.circle_with(data.code), data.nickname)))


class LinkChecks(APIView):
    permission_classes = ()

    @documented("check_circle_link", {204: None}, CodeInput, errors=[404])
    def post(self, request: Request) -> Response:
        """Checks whether an invitation code or link still works."""
        members.circle_with(CodeInput.parse(request.data).code)
        return Response(status=204)


class Invitations(APIView):
    permission_classes = ()

    @documented("read_invitation", {200: InvitationDetails}, CodeInput, errors=[404])
    def post(self, request: Request) -> Response:
        """Returns the name of the circle that a link leads to, and the nickname of the member who sent it."""
        link = CodeInput.parse(request.data).code
        circle = members.circle_with(link)
        return Response(InvitationDetails(name=circle.title, sender=members.sender_of(circle, link)))


class OneCircle(APIView):
    @documented("read_circle", {200: OwnCircle}, query={"before": str})
    def get(self, request: Request, circle_id: str) -> Response:
        """Returns a circle's members, standings and newest deals. With a deal's id, `before` gives older deals."""
        return Response(own_circle(_member(request, circle_id), parse_before(request.GET)))

    @documented("change_circle", {200: OwnCircle}, RenameInput, errors=[422, 429])
    def patch(self, request: Request, circle_id: str) -> Response:
        """Changes the caller's nickname or the circle's name. Only the circle's owner can change the name."""
        data = RenameInput.parse(request.data)
        nickname = None if data.nickname is None else parse_nickname(data.nickname)
        name = None if data.name is None else cleaned(data.name, LONGEST_NAME)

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
        """Returns the circle's invitation link."""
        return Response(_invitation(request, _member(request, circle_id)))

    @documented("replace_circle_link", {200: Invitation}, errors=[422, 429])
    def post(self, request: Request, circle_id: str) -> Response:
        """Replaces the invitation link, so that the old one stops working. Only the owner can do this."""
        _change(request, circle_id, lambda batch, member: members.replace_link(member))
        return self.get(request, circle_id)


class Members(APIView):
    @documented("remove_member", {204: None}, errors=[422, 429])
    def delete(self, request: Request, circle_id: str, member_id: str) -> Response:
        """Leaves the circle. The owner can also remove another member, which replaces the invitation link."""
        _change(request, circle_id, lambda batch, member: members.remove(member, parse_circle_id(member_id)))
        return Response(status=204)


class Deals(APIView):
    @documented("share_deal", {200: Invitation}, GameIdInput, errors=[429])
    def post(self, request: Request, circle_id: str) -> Response:
        """Shares the deal of one of the caller's games, and returns a link that leads straight to it."""
        game = requested_game(request, GameIdInput.parse(request.data).game)
        shared = _change(request, circle_id, lambda batch, member: (member, deals.share(member, game)))
        return Response(_invitation(request, *shared))


class Rematches(APIView):
    @documented("start_rematch", {200: Rematch}, GameIdInput, errors=[429])
    def post(self, request: Request, circle_id: str) -> Response:
        """Starts and shares a new game with the same variant and level as `game`. It is safe to retry."""
        played = requested_game(request, GameIdInput.parse(request.data).game)
        count_new_games(request, player_of(request))
        shared, game = _change(request, circle_id, lambda batch, member: deals.rematch(batch, member, played))
        return Response(Rematch(deal=str(shared.pk), game=str(game.pk)))


class Seen(APIView):
    @documented("mark_deals_seen", {204: None}, DealIdInput, errors=[429])
    def post(self, request: Request, circle_id: str) -> Response:
        """Marks the circle's deal with this id, and all earlier ones, as seen by the caller."""
        deal_id = parse_circle_id(DealIdInput.parse(request.data).deal)
        CIRCLE_CHANGES.consume(player_of(request))
        mark_seen(player_of(request), parse_circle_id(circle_id), deal_id)
        return Response(status=204)


class Concessions(APIView):
    @documented("give_up", {204: None}, GameIdInput, errors=[422, 429])
    def post(self, request: Request, circle_id: str) -> Response:
        """Gives up the deal of a member's game, in order to watch it. The caller's later win of it is assisted."""
        game_id = parse_game_id(GameIdInput.parse(request.data).game)
        _change(request, circle_id, lambda batch, member: deals.concede(batch, member, game_id))
        return Response(status=204)


class Replays(APIView):
    @documented("read_members_replay", {200: Replay}, errors=[422, 429])
    def get(self, request: Request, circle_id: str, game_id: str) -> HttpResponseBase:
        """Returns the replay of a member's game. The caller must have won its deal or given it up."""
        return replay_response(request, deals.game_to_watch(_member(request, circle_id), parse_game_id(game_id))[0])
