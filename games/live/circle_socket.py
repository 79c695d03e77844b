"""A circle's WebSocket, for its members only."""

from collections.abc import Callable
from functools import partial

from channels.db import database_sync_to_async
from django.http import QueryDict

from games.circles.members import membership
from games.circles.standings import Roll, daily_in, deals_in, roll_of, view_of_circle
from games.errors import no_such_circle, refusal_for
from games.inputs.circles import parse_circle_id
from games.inputs.days import parse_daily
from games.limits import SOCKETS_PER_PLAYER
from games.models import Circle
from games.players.tokens import player_id_for

from .broadcast import BroadcastSocket, Bulletin
from .clients import headers_of, may_use_token
from .topics import circle_topic, player_topic

_ROUND_SECONDS = 0.6
Part = Callable[[Circle, Roll], object]


class CircleSocket(BroadcastSocket):
    """Sends the circle as it changes or, given `?deal=` or `?daily=`, only those standings."""

    async def connect(self) -> None:
        if not may_use_token(headers_of(self.scope)):
            await self.close()
            return
        await self.admit()
        try:
            circle_id = parse_circle_id(self.scope["url_route"]["kwargs"]["circle_id"])
            member = await database_sync_to_async(lambda: membership(player_id_for(self.client.token), circle_id))()
            name, part = _part(QueryDict(self.scope["query_string"]))
        except Exception as error:
            await self.send_json(refusal_for(error).reply())
            return
        self.count_against(member.player_id, SOCKETS_PER_PLAYER)
        self.reader = str(member.pk)
        self.watch(f"{circle_topic(circle_id)} {name}", partial(_read, circle_id, part), _ROUND_SECONDS)

    async def turn_away(self) -> None:
        await self.send_json(no_such_circle().reply())


def _part(query: QueryDict) -> tuple[str, Part]:
    if text := query.get("daily"):
        day = parse_daily(text)
        return str(day), lambda circle, roll: daily_in(roll, day)
    if text := query.get("deal"):
        pk = parse_circle_id(text)
        return str(pk), lambda circle, roll: next(iter(deals_in(roll, list(circle.deals.filter(pk=pk)))), {})
    return "", view_of_circle


def _read(circle_id: int, part: Part) -> Bulletin:
    circle, roll = Circle.objects.filter(pk=circle_id).first(), roll_of(circle_id)
    message = part(circle, roll) if circle else {}
    # Read last, so that nothing newer than a member's removal can reach them.
    readers = {member for member, _nickname in roll_of(circle_id).values()}
    return Bulletin(message, [circle_topic(circle_id), *map(player_topic, roll)], readers)
