"""A lean WebSocket client, so that the load takes little of the machine from the server."""

import asyncio
import time

import orjson


class Player(asyncio.Protocol):
    """Calls `heard` with each message and the milliseconds since its last send."""

    def __init__(self, path, token, heard):
        self.path, self.token, self.heard = path, token, heard
        self.buffer, self.upgraded, self.sent_at = b"", False, 0
        self.greeted = asyncio.get_running_loop().create_future()
        self.lost = False

    def connection_made(self, transport):
        self.transport = transport
        transport.write(
            f"GET {self.path} HTTP/1.1\r\nHost: 127.0.0.1\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n"
            f"Authorization: Bearer {self.token}\r\n\r\n".encode()
        )

    def connection_lost(self, error):
        self.lost = True

    def data_received(self, data):
        self.buffer += data
        if not self.upgraded:
            _, self.upgraded, self.buffer = self.buffer.partition(b"\r\n\r\n")
        while len(self.buffer) >= 4 or (len(self.buffer) >= 2 and self.buffer[1] < 126):
            start, size = (4, int.from_bytes(self.buffer[2:4])) if self.buffer[1] == 126 else (2, self.buffer[1])
            if len(self.buffer) < start + size:
                return
            kind, payload, self.buffer = self.buffer[0], self.buffer[start : start + size], self.buffer[start + size :]
            if kind == 0x89:
                self._write(0x8A, payload)
            elif kind == 0x81:
                self._take(payload)

    def _take(self, text):
        message = orjson.loads(text)
        self.view = message.get("game")
        if not self.greeted.done():
            self.greeted.set_result(None)
        elif "action_id" in message:
            self.heard(self, message, 1000 * (time.perf_counter() - self.sent_at))

    def _write(self, kind, payload):
        self.transport.write(bytes([kind, 0x80 | len(payload), 0, 0, 0, 0]) + payload)

    def act(self, **fields):
        self.sent_at = time.perf_counter()
        self._write(0x81, orjson.dumps({"action_id": str(self.sent_at), "version": self.view["version"], **fields}))


async def connect(port, path, token, heard, kind=Player):
    _, player = await asyncio.get_running_loop().create_connection(lambda: kind(path, token, heard), "127.0.0.1", port)
    await player.greeted
    return player


def step(player):
    """Plays forward to a dead end or 30 moves deep, takes one back, and goes on: every action is a legal one."""
    view = player.view
    if view.get("depth", 0) >= 30 or not view["legal"]:
        player.act(type="undo")
    else:
        player.act(type="move", move=view["legal"][view["version"] % len(view["legal"])])
