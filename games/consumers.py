"""WebSockets. They only translate: games.services decides."""

import asyncio
import logging
from typing import Any

import orjson
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import Error as DatabaseFailure
from django.http.cookie import parse_cookie
from django.utils.translation import gettext as _

from . import live
from .actions import Action, echoed_id, parse_action
from .cookies import PLAYER_COOKIE
from .errors import Refusal, no_player, unavailable
from .inputs import parse_json
from .selectors import View, own_game, parse_game_id, view_of
from .services.play import Answer, Request, perform, prepared
from .tokens import bearer_token, player_id_for
from .writer import writer

logger = logging.getLogger(__name__)


class Socket(AsyncWebsocketConsumer):
    """Keeps a client up to date with one topic. By itself, it turns away an address that has none."""

    topic = ""
    _refresher: asyncio.Task[None] | None = None
    _behind = False

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        # Channels' own loop starts a task and visits the sync thread for each message, which costs more than a move.
        self.scope, self.base_send, self.loop = scope, send, asyncio.get_running_loop()
        self.headers = {name.decode("latin1"): value.decode("latin1") for name, value in scope["headers"]}
        try:
            while (message := await receive())["type"] != "websocket.disconnect":
                if message["type"] == "websocket.connect":
                    await self.connect()
                else:
                    await self.receive(message.get("text"), message.get("bytes"))
        finally:
            live.leave(self.topic, self)

    async def connect(self) -> None:
        await self.close()

    async def refresh(self) -> None:
        """Sends the topic as it stands."""

    async def send_json(self, content: object) -> None:
        await self.send(orjson.dumps(content).decode())

    def follow(self, topic: str) -> None:
        self.topic = topic
        live.listen(topic, self)

    def nudge(self) -> None:
        self._behind = True
        if not self._refresher or self._refresher.done():
            self._refresher = self.loop.create_task(self._catch_up())

    async def _catch_up(self) -> None:
        while self._behind:
            self._behind = False
            await self.refresh()


class GameSocket(Socket):
    player_id: int | None = None
    game_id = 0
    view: View | None = None  # the last one sent

    async def connect(self) -> None:
        self.token = bearer_token(self.headers.get("authorization", ""))
        if not self.token:
            self.token = parse_cookie(self.headers.get("cookie", "")).get(PLAYER_COOKIE, "")
            if self.token and not self._is_same_origin():
                await self.close()
                return
        await self.accept()
        await self.refresh()

    def _is_same_origin(self) -> bool:
        """Browsers send the cookie whichever page opens the socket, so only our own pages may."""
        return self.headers.get("origin") == f"http://{self.headers.get('host')}"

    async def refresh(self) -> None:
        try:
            view = await self._load()
        except Refusal as refusal:
            await self.send_json(refusal.reply())
            return
        if not self.view or view["version"] >= self.view["version"]:
            self.view = view
            await self.send_json({"game": view})

    async def _load(self) -> View:
        try:
            if (player_id := await database_sync_to_async(player_id_for)(self.token)) is None:
                raise no_player()
            self.player_id = player_id
            if not self.topic:
                self.game_id = parse_game_id(self.scope["url_route"]["kwargs"]["game_id"])
                self.follow(live.game_topic(self.game_id))  # before reading, so that no change slips between
            return view_of(await database_sync_to_async(own_game)(player_id, self.game_id))
        except DatabaseFailure:
            raise unavailable() from None

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        data = None
        try:
            data = parse_json(text_data or bytes_data or "")
            self.view = self.view or await self._load()
            answer = await self._perform(parse_action(data))
        except Refusal as refusal:
            await self._refuse(data, refusal)
        except Exception:
            logger.exception("An action failed")
            await self._refuse(data, Refusal("unavailable", _("Something went wrong here. Please try again.")))
        else:
            self.view = answer["game"]
            await self.send_json(answer)

    async def _perform(self, action: Action) -> Answer:
        assert self.player_id is not None
        request = Request(self.player_id, self.game_id, action, self)
        if action.needs_solver:
            request = await database_sync_to_async(prepared, thread_sensitive=False)(request)
        try:
            return await writer.acall(perform, request)
        except Refusal as refusal:
            if refusal.code != "not_found":
                raise
        # The player has been merged into another since the socket opened, or else deleted, and then this raises.
        await self._load()
        return await self._perform(action)

    async def _refuse(self, data: object, refusal: Refusal) -> None:
        game = {"game": self.view} if self.view and refusal.code not in ("not_found", "unauthenticated") else {}
        await self.send_json({"action_id": echoed_id(data), **game, **refusal.reply()})
