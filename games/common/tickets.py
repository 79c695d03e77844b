"""A ticket is signed text that identifies one game and holds all that is needed to create it.

Clients send it with their moves, so the server can store a game that it has never seen or has lost to a restore.
"""

from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from django.core.signing import BadSignature, Signer
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.engine.deal_text import parse_number
from games.engine.levels import LEVELS
from games.engine.messages import Malformed
from games.engine.rules import VARIANTS
from games.models import Game, Source

_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Ticket(NamedTuple):
    variant: str
    level: str
    source: str
    deal: str | None  # None for a daily, whose number is secret, because anyone can read a ticket.
    daily: date | None
    dealt_at: datetime
    text: str

    def matches(self, game: Game) -> bool:
        same_cards = game.daily == self.daily if self.daily else game.deal == self.deal
        return same_cards and game.dealt_at == self.dealt_at and game.variant == self.variant

    @property
    def has_valid_signature(self) -> bool:
        try:
            return bool(_signer().unsign(self.text))
        except BadSignature:
            return False


def ticket_of(game: Game) -> str:
    moment = (game.dealt_at - _EPOCH) // _MICROSECOND
    return _signer().sign(f"{game.variant}.{game.level}.{game.source}.{game.daily or game.deal}.{moment}")


def parse_ticket(text: str) -> Ticket:
    try:
        variant, level, source, cards, moment = text.partition(":")[0].split(".")
        daily = date.fromisoformat(cards) if source == Source.DAILY else None
        if variant in VARIANTS and level in LEVELS and source in Source.values:
            deal = None if daily else str(parse_number(cards))
            return Ticket(variant, level, source, deal, daily, _EPOCH + int(moment) * _MICROSECOND, text)
    except (ValueError, OverflowError, Malformed):
        pass
    raise RequestError("invalid", _("'ticket' must be one that came with a copy of a game."))


def _signer() -> Signer:
    return Signer(salt="ticket")
