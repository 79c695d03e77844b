"""How often things may be done. Each limit is far above real play; docs/operating.md lists them."""

import hashlib
import time
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from .errors import Refusal


class Limit(NamedTuple):
    name: str
    most: int
    seconds: int
    what: "str | Promise"

    def spend(self, who: object) -> None:
        """Counts one use, and refuses it if it is one too many."""
        if settings.RATE_LIMITS and self._count(who, 1) > self.most:
            wait = self.seconds - int(time.time()) % self.seconds
            when = ngettext("Try again in %d second.", "Try again in %d seconds.", wait) % wait
            raise Refusal("throttled", _("Too many %s.") % self.what + " " + when, retry_after=wait)

    def refund(self, who: object) -> None:
        """For limits on failures: spending first stops guesses made all at once."""
        if settings.RATE_LIMITS:
            self._count(who, -1)

    def _count(self, who: object, change: int) -> int:
        # Hashed, so that no address or user name is kept.
        subject = hashlib.blake2b(f"{settings.SECRET_KEY}{who}".encode(errors="replace"), digest_size=12).hexdigest()
        key = f"{self.name}:{subject}:{int(time.time()) // self.seconds}"
        cache.add(key, 0, 2 * self.seconds)
        return cache.incr(key, change)


WRONG_CODES = Limit("wrong-codes", 20, 600, gettext_lazy("wrong codes"))
FAILED_LOGINS = Limit("logins", 10, 600, gettext_lazy("failed logins"))
# Higher, so that one address cannot lock a user out.
FAILED_LOGINS_AS_ONE_USER = Limit("logins-as", 100, 600, gettext_lazy("failed logins"))


def address_of(request: HttpRequest) -> str:
    return request.META["REMOTE_ADDR"]
