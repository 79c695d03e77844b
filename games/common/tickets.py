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
from games.models import Game, Player, Source

_EPOCH, _MICROSECOND = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


class Ticket(NamedTuple):
    variant: str
    level: str
    source: str
    deal: str | None  # None for a daily, whose number is secret, because anyone can read a ticket.
    daily: date | None
    dealt_at: datetime
    player_id: int | None  # Who it was issued to. None in a ticket from 0.2.0.
    text: str

    def matches(self, game: Game) -> bool:
        return self.matches_cards(game) and game.dealt_at == self.dealt_at

    def matches_cards(self, game: Game) -> bool:
        return game.variant == self.variant and (game.daily == self.daily if self.daily else game.deal == self.deal)

    def is_valid_for(self, player_id: int) -> bool:
        """Whether this site issued it to the player, or to someone who has been merged into them."""
        try:
            _signer().unsign(self.text)
        except BadSignature:
            return False
        if self.player_id is None:  # It names nobody, so it belongs to the first player who brings it.
            return not Game.objects.filter(deal=self.deal, dealt_at=self.dealt_at).exists()
        return self.player_id == player_id or self.player_id in Player.objects.get(pk=player_id).merged_ids


def ticket_of(game: Game) -> str:
    moment = (game.dealt_at - _EPOCH) // _MICROSECOND
    # Browsers name a game by the part before the first colon, which must not change when two players are merged.
    identity = f"{game.variant}.{game.level}.{game.source}.{game.daily or game.deal}.{moment}"
    return _signer().sign(f"{identity}:{game.player_id}")


def parse_ticket(text: str) -> Ticket:
    try:
        identity, *rest = text.split(":")
        variant, level, source, cards, moment = identity.split(".")
        player_id = int(rest[0]) if len(rest) > 1 else None
        daily = date.fromisoformat(cards) if source == Source.DAILY else None
        if variant in VARIANTS and level in LEVELS and source in Source.values:
            deal = None if daily else str(parse_number(cards))
            return Ticket(variant, level, source, deal, daily, _EPOCH + int(moment) * _MICROSECOND, player_id, text)
    except (ValueError, OverflowError, Malformed):
        pass
    raise RequestError("invalid", _("'ticket' must be one that came with a copy of a game."))


def _signer() -> Signer:
    return Signer(salt="ticket")
