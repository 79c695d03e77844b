"""A game's WebSocket. It parses messages and sends replies, and leaves the logic to games.services."""

import time
from collections.abc import Mapping

import orjson
from asgiref.sync import ThreadSensitiveContext
from channels.db import database_sync_to_async
from django.conf import settings

from games.common.clients import admit
from games.common.errors import RequestError, as_request_error, no_player, too_large
from games.common.limits import ACTIONS, SOCKETS_PER_PLAYER
from games.common.metrics import ACTION_SECONDS
from games.common.tokens import player_id_for
from games.inputs.actions import NEEDS_SOLVER, Action, echoed_id
from games.inputs.base import parse_json
from games.inputs.outbox import OutboxInput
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
    # The last view sent, as JSON. Keeping thousands of views as dicts would slow every garbage collection.
    last_view = b""

    async def connect(self) -> None:
        if self.client.token and not may_use_token(headers_of(self.scope)):
            await self.close()
            return
        await self.admit()
        state = await self._current_state()
        if self.player_id:
            self.count_against(self.player_id, SOCKETS_PER_PLAYER)
        await self.send_json(state)

    async def refresh(self) -> None:
        before, state = self.last_view, await self._current_state()
        if "error" in state or self.last_view != before:
            await self.send_json(state)

    async def _current_state(self) -> Mapping[str, object]:
        try:
            return {"game": self._remember(await self._load())}
        except Exception as error:
            return as_request_error(error).reply()

    def _remember(self, view: View) -> orjson.Fragment:
        self.last_view = orjson.dumps(view)
        return orjson.Fragment(self.last_view)

    async def _load(self) -> View:
        try:
            if (player_id := await database_sync_to_async(player_id_for)(self.client.token)) is None:
                raise no_player()
            self.player_id = player_id
            if not self.topic:
                self.game_id = parse_game_id(self.scope["url_route"]["kwargs"]["game_id"])
                self.follow(game_topic(self.game_id))  # Subscribe before reading, so that no change is missed.
            return view_of(await database_sync_to_async(own_game)(player_id, self.game_id))
        except RequestError:
            self.unfollow()  # A client must not be told of changes to a game that is not theirs.
            self.last_view = b""
            raise

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        data, began, message = None, time.perf_counter(), text_data or bytes_data or ""
        try:
            if len(message) > settings.LARGEST_MESSAGE:
                raise too_large()
            data = parse_json(message)
            ACTIONS.consume(self.player_id or self.client.token)
            if not self.last_view:
                self._remember(await self._load())
            reply = await self._answer(data)
        except Exception as error:
            await self._send_error(data, as_request_error(error))
        else:
            _latency.observe(time.perf_counter() - began)
            await self.send_json(reply)

    async def _answer(self, data: object) -> Mapping[str, object]:
        try:
            return await (self._store_outbox(data) if _is_outbox(data) else self._perform(Action.parse(data)))
        except RequestError as error:
            player_id = self.player_id
            # The player may have been merged into another since the socket opened. If so, retry as that player.
            if error.code in ("not_found", "unauthenticated") and await self._load() and self.player_id != player_id:
                return await self._answer(data)
            raise

    async def _perform(self, action: Action) -> Mapping[str, object]:
        args = (self.player_id, self.client.address, self.game_id, action, self)
        if action.kind in NEEDS_SOLVER:
            # Like an HTTP request, it gets a thread of its own, since it may wait a long time for the solver.
            async with admit(self.client), ThreadSensitiveContext():
                answer = await database_sync_to_async(play.act)(*args)
        else:
            answer = await writer.arun(play.action_job(*args), self.player_id, games=[self.game_id])
        return {**answer, "game": self._remember(answer["game"])}

    async def _store_outbox(self, data: object) -> Mapping[str, object]:
        job, games = outbox.outbox_job(self.player_id, self.client.address, OutboxInput.parse(data).runs, self)
        receipts = await writer.arun(job, self.player_id, games=games)
        for receipt in receipts["outbox"]:
            if "game" in receipt and receipt["game"]["id"] == str(self.game_id):
                self._remember(receipt["game"])
        return receipts

    async def _send_error(self, data: object, error: RequestError) -> None:
        game = {"game": orjson.Fragment(self.last_view)} if self.last_view else {}
        echo = {"outbox": None} if _is_outbox(data) else {"action_id": echoed_id(data)}
        await self.send_json({**echo, **game, **error.reply()})


def _is_outbox(data: object) -> bool:
    return isinstance(data, dict) and "outbox" in data
