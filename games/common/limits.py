"""Rate limits and size limits. Each is far above what real play needs, and docs/limits.md lists them."""

import hashlib
import ipaddress
import threading
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.common import cluster
from games.common.errors import RequestError

MOST_ACTIONS, MOST_MOVES = 10_000, 100_000  # in one game
MOST_RUNS, MOST_RESERVES = 50, 50  # in one request
SOCKETS_PER_PLAYER, SOCKETS_PER_ADDRESS = 30, 1000  # on one process

Result = TypeVar("Result")

_lock = threading.Lock()
# While a job wrapped by `counted_once` runs, this lists what it has consumed.
_consumed = ContextVar[list[tuple["Limit", object, int]] | None]("consumed", default=None)


@dataclass
class Limit:
    """A fixed-window rate limit: each player or address may use it `most` times in every `seconds`."""

    name: str
    most: int
    seconds: int
    message: str
    shared: bool = True  # Whether processes share the count through Redis, if there is one.
    _window: int = 0
    _counts: Counter[object] = field(default_factory=Counter)

    def consume(self, key: object, uses: int = 1) -> None:
        """Counts the uses, and raises `throttled` if the total is over the limit."""
        if (consumed := _consumed.get()) is not None:
            consumed.append((self, key, uses))
        if settings.RATE_LIMITS and self._count(key, uses) > self.most:
            wait = self.seconds - int(time.time()) % self.seconds
            when = ngettext("Try again in %d second.", "Try again in %d seconds.", wait) % wait
            raise RequestError("throttled", f"{_(self.message)} {when}", retry_after=wait)

    def refund(self, key: object, uses: int = 1) -> None:
        """Takes uses back. A limit on failures consumes first and refunds on success, so parallel guesses all count."""
        if settings.RATE_LIMITS:
            self._count(key, -uses)

    def _count(self, key: object, change: int) -> int:
        window = int(time.time()) // self.seconds
        with _lock:
            if window != self._window:
                self._window, self._counts = window, Counter()
            local_count = self._counts[key] = max(self._counts[key] + change, 0)  # A refund may come in a later window.
        if not (self.shared and settings.REDIS_URL):
            return local_count
        # Hashed, so that Redis holds no address or user name.
        subject = hashlib.sha256(f"{settings.SECRET_KEY}{key}".encode(errors="replace")).hexdigest()[:24]
        return max(local_count, cluster.count(f"{self.name}:{window}:{subject}", change, self.seconds))


def counted_once(job: Callable[[Any], Result]) -> Callable[[Any], Result]:
    """Wraps a writer job that consumes limits. The writer may run it again, so each run refunds the one before."""
    consumed: list[tuple[Limit, object, int]] = []

    def wrapper(batch: Any) -> Result:
        while consumed:
            limit, key, uses = consumed.pop()
            limit.refund(key, uses)
        token = _consumed.set(consumed)
        try:
            return job(batch)
        finally:
            _consumed.reset(token)

    return wrapper


# A limit that is consumed on the event loop or in the writer needs `shared=False`, as neither may wait for Redis.
# These are counted by player.
ACTIONS = Limit("actions", 1500, 60, gettext_noop("Too many actions."), shared=False)
OUTBOX = Limit("outbox", 12_000, 60, gettext_noop("Too many actions."), shared=False)  # Counts runs and actions.
TICKET_GAMES = Limit("tickets", 120, 60, gettext_noop("Too many new games."), shared=False)
STEPS = Limit("steps", 25_000, 10, gettext_noop("Too many large undos and redos."), shared=False)
GAMES = Limit("games", 120, 60, gettext_noop("Too many new games."))
SEARCHES = Limit("searches", 300, 60, gettext_noop("Too many hints."))
CODES = Limit("codes", 30, 600, gettext_noop("Too many new codes."))
NAMES = Limit("names", 30, 600, gettext_noop("Too many new names."))
EXPORTS = Limit("exports", 10, 600, gettext_noop("Too many downloads."))
# These are counted by address, and leave room for a school of 100 behind one.
ACTIONS_BY_ADDRESS = Limit(
    "actions-at", 200_000, 600, gettext_noop("Too many actions from your network."), shared=False
)
TICKET_GAMES_BY_ADDRESS = Limit(
    "tickets-at", 3000, 600, gettext_noop("Too many new games from your network."), shared=False
)
NEW_PLAYERS_BY_ADDRESS = Limit("players", 600, 600, gettext_noop("Too many new players from your network."))
GAMES_BY_ADDRESS = Limit("games-at", 3000, 600, gettext_noop("Too many new games from your network."))
WRONG_CODES = Limit("wrong-codes", 20, 600, gettext_noop("Too many wrong codes."))
PAGE_ERRORS = Limit("page-errors", 20, 600, gettext_noop("Too many actions from your network."))
FAILED_LOGINS = Limit("logins", 10, 600, gettext_noop("Too many failed logins."))
# Higher, so that one address cannot lock a user out.
FAILED_LOGINS_AS_ONE_USER = Limit("logins-as", 100, 600, gettext_noop("Too many failed logins."))


def address_of(request: HttpRequest) -> str:
    return client_address(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))


def client_address(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy appends one address to X-Forwarded-For. Earlier entries can be forged, and are ignored."""
    hops = [*filter(None, map(str.strip, forwarded_for.split(","))), peer]
    address = hops[max(len(hops) - 1 - settings.PROXIES, 0)]
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or parsed.exploded[:19])  # A household gets a whole IPv6 /64.
    return address
