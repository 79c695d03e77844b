"""A game's WebSocket. It only translates: games.services decides."""

import time
from collections.abc import Mapping
from functools import partial

import orjson
from channels.db import database_sync_to_async
from django.conf import settings
from django.http.cookie import parse_cookie

from games.errors import Refusal, no_player, refusal_for, too_large
from games.inputs.actions import Action, echoed_id, parse_action
from games.inputs.fields import parse_json
from games.limits import ACTIONS, SOCKETS_PER_PLAYER
from games.metrics import ACTION_SECONDS
from games.players.tokens import PLAYER_COOKIE, bearer_token, player_id_for
from games.selectors import own_game, parse_game_id
from games.services import play
from games.shapes import View, view_of
from games.store.writer import writer

from .sockets import TopicSocket
from .topics import game_topic

_latency = ACTION_SECONDS.labels("socket")


class GameSocket(TopicSocket):
    player_id: int | None = None
    game_id = 0
    # The last view sent. As objects, thousands of them would make each garbage collection hold up every move.
    shown = b""

    async def connect(self) -> None:
        self.token = bearer_token(self.headers.get("authorization", ""))
        if not self.token:
            self.token = parse_cookie(self.headers.get("cookie", "")).get(PLAYER_COOKIE, "")
            if self.token and not self._is_same_origin():
                await self.close()
                return
        await self.admit()
        greeting = await self._news()
        if self.player_id:
            self.count_against(self.player_id, SOCKETS_PER_PLAYER)
        await self.send_json(greeting)

    def _is_same_origin(self) -> bool:
        """Browsers send the cookie whichever page opens the socket, so only our own pages may."""
        return self.headers.get("origin") == (settings.PUBLIC_ORIGIN or f"http://{self.headers.get('host')}")

    async def refresh(self) -> None:
        before, news = self.shown, await self._news()
        if "error" in news or self.shown != before:
            await self.send_json(news)

    async def _news(self) -> Mapping[str, object]:
        try:
            return {"game": self._show(await self._load())}
        except Exception as error:
            return refusal_for(error).reply()

    def _show(self, view: View) -> orjson.Fragment:
        self.shown = orjson.dumps(view)
        return orjson.Fragment(self.shown)

    async def _load(self) -> View:
        try:
            if (player_id := await database_sync_to_async(player_id_for)(self.token)) is None:
                raise no_player()
            self.player_id = player_id
            if not self.topic:
                self.game_id = parse_game_id(self.scope["url_route"]["kwargs"]["game_id"])
                self.follow(game_topic(self.game_id))  # before reading, so that no change slips between
            return view_of(await database_sync_to_async(own_game)(player_id, self.game_id))
        except Refusal:
            self.unfollow()  # what happens in a game that is not theirs is none of their business
            self.shown = b""
            raise

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        data, began, message = None, time.perf_counter(), text_data or bytes_data or ""
        try:
            if len(message) > settings.LARGEST_MESSAGE:
                raise too_large()
            data = parse_json(message)
            ACTIONS.spend(self.player_id or self.token)
            if not self.shown:
                self._show(await self._load())
            answer = await self._perform(parse_action(data))
        except Exception as error:
            await self._refuse(data, refusal_for(error))
        else:
            _latency.observe(time.perf_counter() - began)
            await self.send_json({**answer, "game": self._show(answer["game"])})

    async def _perform(self, action: Action) -> play.Answer:
        assert self.player_id is not None
        asked = (self.player_id, self.game_id, action, self)
        try:
            if action.kind in play.BY_SOLVER:
                return await database_sync_to_async(play.act, thread_sensitive=False)(*asked)
            return await writer.arun(partial(play.perform, *asked), self.player_id, games=[self.game_id])
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
        # The player has been joined to another since the socket opened, or else deleted, and then this raises.
        await self._load()
        return await self._perform(action)

    async def _refuse(self, data: object, refusal: Refusal) -> None:
        game = {"game": orjson.Fragment(self.shown)} if self.shown else {}
        await self.send_json({"action_id": echoed_id(data), **game, **refusal.reply()})
