"""How much may be done. Each limit is far above real play; docs/operating.md lists them."""

import hashlib
import ipaddress
import threading
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.common import cluster
from games.common.errors import RequestError

MOST_ACTIONS, MOST_MOVES = 10_000, 100_000  # in one game
MOST_RUNS, MOST_RESERVES = 50, 5  # in one request
SOCKETS_PER_PLAYER, SOCKETS_PER_ADDRESS = 30, 1000  # on one process

_counting = threading.Lock()


@dataclass
class Limit:
    """At most so many in each window of time."""

    name: str
    most: int
    seconds: int
    what: str
    shared: bool = True  # between processes, if there is a Redis
    _window: int = 0
    _counts: Counter[object] = field(default_factory=Counter)

    def consume(self, who: object, uses: int = 1) -> None:
        """Counts the uses, and refuses them if they are too many."""
        if settings.RATE_LIMITS and self._count(who, uses) > self.most:
            wait = self.seconds - int(time.time()) % self.seconds
            when = ngettext("Try again in %d second.", "Try again in %d seconds.", wait) % wait
            raise RequestError("throttled", f"{_(self.what)} {when}", retry_after=wait)

    def refund(self, who: object) -> None:
        """For limits on failures: spending first stops guesses made all at once."""
        if settings.RATE_LIMITS:
            self._count(who, -1)

    def _count(self, who: object, change: int) -> int:
        window = int(time.time()) // self.seconds
        with _counting:
            if window != self._window:
                self._window, self._counts = window, Counter()
            self._counts[who] += change
            here = self._counts[who]
        if not (self.shared and settings.REDIS_URL):
            return here
        # Hashed, so that Redis holds no address or user name.
        subject = hashlib.sha256(f"{settings.SECRET_KEY}{who}".encode(errors="replace")).hexdigest()[:24]
        return max(here, cluster.count(f"{self.name}:{window}:{subject}", change, self.seconds))


# By player. Actions are counted on the event loop, which must never wait for Redis.
ACTIONS = Limit("actions", 1500, 60, gettext_noop("Too many actions."), shared=False)
OUTBOX = Limit("outbox", 12_000, 60, gettext_noop("Too many actions."), shared=False)  # its runs and their actions
ARRIVALS = Limit("arrivals", 120, 60, gettext_noop("Too many new games."), shared=False)  # dealt from a ticket
STEPS = Limit("steps", 25_000, 10, gettext_noop("Too many long jumps back and forth."), shared=False)
GAMES = Limit("games", 120, 60, gettext_noop("Too many new games."))
SEARCHES = Limit("searches", 300, 60, gettext_noop("Too many hints."))
CODES = Limit("codes", 30, 600, gettext_noop("Too many new codes."))
EXPORTS = Limit("exports", 10, 600, gettext_noop("Too many downloads."))
# By address, with room for a school behind one.
PLAYERS = Limit("players", 600, 600, gettext_noop("Too many new players from your network."))
GAMES_BY_ADDRESS = Limit("games-at", 3000, 600, gettext_noop("Too many new games from your network."))
WRONG_CODES = Limit("wrong-codes", 20, 600, gettext_noop("Too many wrong codes."))
FAILED_LOGINS = Limit("logins", 10, 600, gettext_noop("Too many failed logins."))
# Higher, so that one address cannot lock a user out.
FAILED_LOGINS_AS_ONE_USER = Limit("logins-as", 100, 600, gettext_noop("Too many failed logins."))


def address_of(request: HttpRequest) -> str:
    return client_address(request.META.get("REMOTE_ADDR", ""), request.headers.get("X-Forwarded-For", ""))


def client_address(peer: str, forwarded_for: str) -> str:
    """Each trusted proxy adds one address to the header's end. What comes before those, anyone can write."""
    hops = [*filter(None, map(str.strip, forwarded_for.split(","))), peer]
    address = hops[max(len(hops) - 1 - settings.PROXIES, 0)]
    with suppress(ValueError):
        parsed = ipaddress.IPv6Address(address)
        return str(parsed.ipv4_mapped or parsed.exploded[:19])  # one household has a whole /64
    return address
