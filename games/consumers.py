"""A game's WebSocket. It only translates: games.services decides."""

import time
from collections.abc import Mapping
from functools import partial

import orjson
from asgiref.sync import ThreadSensitiveContext
from channels.db import database_sync_to_async
from django.conf import settings

from games.common.clients import admit
from games.common.errors import RequestError, as_request_error, no_player, too_large
from games.common.limits import ACTIONS, SOCKETS_PER_PLAYER
from games.common.metrics import ACTION_SECONDS
from games.common.tokens import player_id_for
from games.inputs.actions import BY_SOLVER, Action, echoed_id, parse_action
from games.inputs.fields import parse_json
from games.inputs.runs import parse_outbox
from games.selectors.games import own_game, parse_game_id
from games.selectors.representations import View, view_of
from games.services import outbox, play
from games.sockets.consumer import TopicConsumer
from games.sockets.scope import headers_of, may_use_token
from games.sockets.topics import game_topic
from games.store.writer import writer

_latency = ACTION_SECONDS.labels("socket")


class GameConsumer(TopicConsumer):
    player_id = game_id = 0
    # The last view sent. As objects, thousands of them would make each garbage collection hold up every move.
    shown = b""

    async def connect(self) -> None:
        if self.client.token and not may_use_token(headers_of(self.scope)):
            await self.close()
            return
        await self.admit()
        greeting = await self._news()
        if self.player_id:
            self.count_against(self.player_id, SOCKETS_PER_PLAYER)
        await self.send_json(greeting)

    async def refresh(self) -> None:
        before, news = self.shown, await self._news()
        if "error" in news or self.shown != before:
            await self.send_json(news)

    async def _news(self) -> Mapping[str, object]:
        try:
            return {"game": self._show(await self._load())}
        except Exception as error:
            return as_request_error(error).reply()

    def _show(self, view: View) -> orjson.Fragment:
        self.shown = orjson.dumps(view)
        return orjson.Fragment(self.shown)

    async def _load(self) -> View:
        try:
            if (player_id := await database_sync_to_async(player_id_for)(self.client.token)) is None:
                raise no_player()
            self.player_id = player_id
            if not self.topic:
                self.game_id = parse_game_id(self.scope["url_route"]["kwargs"]["game_id"])
                self.follow(game_topic(self.game_id))  # before reading, so that no change slips between
            return view_of(await database_sync_to_async(own_game)(player_id, self.game_id))
        except RequestError:
            self.unfollow()  # what happens in a game that is not theirs is none of their business
            self.shown = b""
            raise

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        data, began, message = None, time.perf_counter(), text_data or bytes_data or ""
        try:
            if len(message) > settings.LARGEST_MESSAGE:
                raise too_large()
            data = parse_json(message)
            ACTIONS.consume(self.player_id or self.client.token)
            if not self.shown:
                self._show(await self._load())
            reply = await self._answer(data)
        except Exception as error:
            await self._refuse(data, as_request_error(error))
        else:
            _latency.observe(time.perf_counter() - began)
            await self.send_json(reply)

    async def _answer(self, data: object) -> Mapping[str, object]:
        try:
            return await (self._confirm(data) if _is_outbox(data) else self._perform(parse_action(data)))
        except RequestError as refusal:
            player_id = self.player_id
            # The player may have been joined to another since the socket opened, or deleted, and then this raises.
            if refusal.code in ("not_found", "unauthenticated") and await self._load() and self.player_id != player_id:
                return await self._answer(data)
            raise

    async def _perform(self, action: Action) -> Mapping[str, object]:
        asked = (self.player_id, self.game_id, action, self)
        if action.kind in BY_SOLVER:
            # Like an HTTP request, it gets a thread of its own, since it may wait a long time for the solver.
            async with admit(self.client), ThreadSensitiveContext():
                answer = await database_sync_to_async(play.act)(*asked)
        else:
            answer = await writer.arun(partial(play.perform, *asked), self.player_id, games=[self.game_id])
        return {**answer, "game": self._show(answer["game"])}

    async def _confirm(self, data: object) -> Mapping[str, object]:
        work, games = outbox.job_for(self.player_id, parse_outbox(data), self)
        receipts = await writer.arun(work, self.player_id, games=games)
        for receipt in receipts["outbox"]:
            if "game" in receipt and receipt["game"]["id"] == str(self.game_id):
                self._show(receipt["game"])
        return receipts

    async def _refuse(self, data: object, refusal: RequestError) -> None:
        game = {"game": orjson.Fragment(self.shown)} if self.shown else {}
        asked = {"outbox": None} if _is_outbox(data) else {"action_id": echoed_id(data)}
        await self.send_json({**asked, **game, **refusal.reply()})


def _is_outbox(data: object) -> bool:
    return isinstance(data, dict) and "outbox" in data
