"""Communicates with the site's other processes through Redis. Play must keep working when Redis is down."""

import logging
import secrets
import time
from collections.abc import Callable, Iterable
from queue import SimpleQueue
from typing import Any

from django.conf import settings

_CHANNEL = "alaska:changes"
# Redis is skipped for this long after a failure, so that requests do not each wait for a timeout.
_BACKOFF_SECONDS = 2
_QUIET_SECONDS = 2
_PROCESS_ID = secrets.token_hex(6)

logger = logging.getLogger(__name__)
_to_publish: SimpleQueue[Iterable[str]] | None = None
_skip_until, _unreachable = 0.0, False

if settings.REDIS_URL:
    import redis  # an optional dependency

    # The client is created at import. If two threads raced to create it, the discarded one would close its connections
    # when garbage collected.
    _redis: Any = redis.Redis.from_url(
        settings.REDIS_URL, socket_timeout=0.5, socket_connect_timeout=0.5, decode_responses=True, retry=None
    )


def count(key: str, change: int, seconds: int) -> int:
    """Adds to a counter that all processes use, and returns its value, or 0 while Redis is unreachable."""
    global _skip_until
    if time.monotonic() < _skip_until:
        return 0
    try:
        return _redis.pipeline().incrby(f"alaska:{key}", change).expire(f"alaska:{key}", seconds).execute()[0]
    except Exception:
        _skip_until = time.monotonic() + _BACKOFF_SECONDS
        return 0


def publish(topics: Iterable[str]) -> None:
    if _to_publish:
        _to_publish.put(topics)


def publish_forever() -> None:
    """Publishes the queued topics for ever, combining all that are waiting into one message."""
    global _to_publish
    _to_publish = SimpleQueue()
    while True:
        topics = set(_to_publish.get())
        while not _to_publish.empty():
            topics.update(_to_publish.get())
        try:
            _redis.publish(_CHANNEL, " ".join([_PROCESS_ID, *topics]))
        except Exception as error:
            logger.debug("Could not publish: %s", error)  # the listener reports an outage


def subscribe_forever(changed: Callable[[list[str]], None], missed: Callable[[], None]) -> None:
    """Passes other processes' topics to `changed`, for ever.

    Each new subscription calls `missed`, because messages may have been lost before it.
    """
    global _unreachable
    while True:
        try:
            with _redis.pubsub() as channel:
                channel.subscribe(_CHANNEL)
                while True:
                    message = _next_message(channel)
                    if message["type"] == "subscribe":
                        _unreachable = False
                        missed()
                    elif message["type"] == "message" and not message["data"].startswith(_PROCESS_ID):
                        changed(message["data"].split()[1:])
        except Exception as error:
            if not _unreachable:
                logger.warning("Cannot reach Redis, so live updates between processes are delayed: %s", error)
            _unreachable = True
            time.sleep(1)


def _next_message(channel: Any) -> dict[str, Any]:
    """Waits for a message. After a silence it pings Redis, to tell an idle channel from a hung server."""
    if not (message := channel.get_message(timeout=_QUIET_SECONDS)):
        channel.ping()
        if not (message := channel.get_message(timeout=_QUIET_SECONDS)):
            raise TimeoutError("it does not answer")
    return message


def is_reachable() -> bool:
    return not _unreachable
