"""The site's other processes, reached through Redis. Nothing here is needed for play, so it may fail at any time."""

import logging
import secrets
import time
from collections.abc import Callable, Iterable
from queue import SimpleQueue
from typing import Any

from django.conf import settings

_CHANNEL = "alaska:changes"
_REST_SECONDS = 2  # after a failure, so that requests do not each wait for a dead server
_QUIET_SECONDS = 2
_ME = secrets.token_hex(6)

logger = logging.getLogger(__name__)
_outbox: SimpleQueue[Iterable[str]] | None = None
_resting_until, _away = 0.0, False

if settings.REDIS_URL:
    import redis  # an optional dependency

    # Made once, here: a second client made by a racing thread would close its connections when collected.
    _redis: Any = redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=0.5, socket_connect_timeout=0.5, decode_responses=True, retry=None
    )


def count(key: str, change: int, seconds: int) -> int:
    """Adds to a counter that all processes share. Gives 0 while Redis is away."""
    global _resting_until
    if time.monotonic() < _resting_until:
        return 0
    try:
        return _redis.pipeline().incrby(f"alaska:{key}", change).expire(f"alaska:{key}", seconds).execute()[0]
    except Exception:
        _resting_until = time.monotonic() + _REST_SECONDS
        return 0


def tell(topics: Iterable[str]) -> None:
    if _outbox:
        _outbox.put(topics)


def keep_telling() -> None:
    """Runs for ever. All that has changed since the last message goes in one."""
    global _outbox
    _outbox = SimpleQueue()
    while True:
        topics = set(_outbox.get())
        while not _outbox.empty():
            topics.update(_outbox.get())
        try:
            _redis.publish(_CHANNEL, " ".join([_ME, *topics]))
        except Exception as error:
            logger.debug("Could not publish: %s", error)  # the listener reports an outage


def keep_listening(changed: Callable[[list[str]], None], missed: Callable[[], None]) -> None:
    """Runs for ever. `missed` is called when Redis comes back."""
    global _away
    while True:
        try:
            with _redis.pubsub() as channel:
                channel.subscribe(_CHANNEL)
                while True:
                    message = _next_message(channel)
                    if message["type"] == "subscribe":
                        _away = False
                        missed()
                    elif message["type"] == "message" and not message["data"].startswith(_ME):
                        changed(message["data"].split()[1:])
        except Exception as error:
            if not _away:
                logger.warning("Redis is out of reach, so tabs on other processes will lag: %s", error)
            _away = True
            time.sleep(1)


def _next_message(channel: Any) -> dict[str, Any]:
    """A frozen server is silent too, so silence is met with a ping, whose answer is a message."""
    if not (message := channel.get_message(timeout=_QUIET_SECONDS)):
        channel.ping()
        if not (message := channel.get_message(timeout=_QUIET_SECONDS)):
            raise TimeoutError("it does not answer")
    return message


def is_reachable() -> bool:
    return not _away
