"""The WebSockets of one circle, which is for its members only, and of a player's list of circles."""

from collections.abc import Callable
from functools import partial

from channels.db import database_sync_to_async
from django.http import QueryDict

from games.circles.challenges import my_circles
from games.circles.inputs import parse_before, parse_circle_id
from games.circles.members import membership
from games.circles.standings import MembersByPlayer, daily_in, deals_in, members_by_player, view_of_circle
from games.common.days import parse_daily
from games.common.errors import as_request_error
from games.common.limits import SOCKETS_PER_PLAYER
from games.common.tokens import player_id_for
from games.sockets.broadcast import BroadcastConsumer, Read, Snapshot
from games.sockets.scope import headers_of, may_use_token
from games.sockets.topics import player_topic

from .inputs import no_such_circle
from .members import circle_topic, memberships_topic
from .models import Circle, Member

_BROADCAST_INTERVAL = 0.7
ReadPart = Callable[[MembersByPlayer], object]


class _PlayerConsumer(BroadcastConsumer):
    """A socket that needs a player's token. If it cannot subscribe, it sends the error and stays open."""

    async def connect(self) -> None:
        if not may_use_token(headers_of(self.scope)):
            await self.close()
            return
        await self.admit()
        try:
            player_id, name, read = await database_sync_to_async(self.find_broadcast)()
        except Exception as error:
            await self.send_json(as_request_error(error).reply())
            return
        self.count_against(player_id, SOCKETS_PER_PLAYER)
        self.watch(name, read, _BROADCAST_INTERVAL)

    def find_broadcast(self) -> tuple[int, str, Read]:
        """Returns the player's id, the broadcast's name and the function that reads its content."""
        raise NotImplementedError


class CircleConsumer(_PlayerConsumer):
    """Sends the circle as it changes or, given `?deal=` or `?daily=`, only those standings."""

    def find_broadcast(self) -> tuple[int, str, Read]:
        circle_id = parse_circle_id(self.scope["url_route"]["kwargs"]["circle_id"])
        member = membership(player_id_for(self.client.token), circle_id)
        name, read_part = _requested_part(member, QueryDict(self.scope["query_string"]))
        self.reader = str(member.pk)
        return member.player_id, f"{circle_topic(circle_id)} {name}", partial(_read, circle_id, read_part)

    async def reject_reader(self) -> None:
        await self.send_json(no_such_circle().reply())


class MyCirclesConsumer(_PlayerConsumer):
    """Sends the player's list of circles as it changes. Moves do not change it, so they cost it nothing."""

    def find_broadcast(self) -> tuple[int, str, Read]:
        if (player_id := player_id_for(self.client.token)) is None:
            raise no_such_circle()
        return player_id, memberships_topic(player_id), partial(_read_list, player_id)


def _requested_part(member: Member, query: QueryDict) -> tuple[str, ReadPart]:
    """Returns a name for the part of the circle that the query asks for, and a function that reads it."""
    if text := query.get("daily"):
        day = parse_daily(text)
        return str(day), lambda members: daily_in(members, day)
    if text := query.get("deal"):
        if not (deals := list(member.circle.deals.filter(pk=parse_circle_id(text)))):
            raise no_such_circle()
        return str(deals[0].pk), lambda members: deals_in(members, deals)[0]
    before, circle_id = parse_before(query), member.circle_id
    return f"before {before}", lambda members: view_of_circle(Circle.objects.get(pk=circle_id), members, before)


def _read_list(player_id: int) -> Snapshot:
    listed = my_circles(player_id)
    return Snapshot(
        listed, [memberships_topic(player_id), *(circle_topic(int(one["id"])) for one in listed["circles"])]
    )


def _read(circle_id: int, read_part: ReadPart) -> Snapshot:
    members = members_by_player(circle_id)
    readers = {member for member, _nickname in members.values()}
    return Snapshot(
        read_part(members) if members else {}, [circle_topic(circle_id), *map(player_topic, members)], readers
    )
