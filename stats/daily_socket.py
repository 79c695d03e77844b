import asyncio
from datetime import date
from functools import lru_cache

from channels.db import database_sync_to_async
from django.db import Error as DatabaseFailure

from games.errors import Refusal, unavailable
from games.inputs.days import parse_daily
from games.live.sockets import TopicSocket
from stats.leaderboards import Leaderboard, leaderboard_of
from stats.tallies.apply import daily_topic


class DailySocket(TopicSocket):
    """Sends a daily's public figures on connecting, and at most once a second as they change."""

    async def connect(self) -> None:
        await self.admit()
        try:
            self.day = parse_daily(self.scope["url_route"]["kwargs"].get("date"))
        except Refusal as refusal:
            await self.send_json(refusal.reply())
            return
        self.follow(daily_topic(self.day))
        self.nudge()

    async def refresh(self) -> None:
        second = int(self.loop.time()) + 1
        await asyncio.sleep(second - self.loop.time())
        try:
            await self.send_json({"daily": await asyncio.shield(_leaderboard_at(self.day, second))})
        except DatabaseFailure:
            await self.send_json(unavailable().reply())


@lru_cache(maxsize=64)
def _leaderboard_at(day: date, second: int) -> "asyncio.Future[Leaderboard]":
    """All the sockets that wake in one second share one read."""
    return asyncio.ensure_future(database_sync_to_async(leaderboard_of)(day))
