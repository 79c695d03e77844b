"""Sharing a deal with a circle, and the right to watch how its members played it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.engine.levels import ungraded
from games.models import Game
from games.players.concessions import give_up, has_conceded
from games.selectors.games import games_of_deal
from games.store.batch import Batch

from .limits import MOST_SHARED_DEALS
from .models import Member, SharedDeal


def key_of(game: Game) -> dict[str, str]:
    return {"deal": game.deal, "variant": game.variant, "level": ungraded(game.level)}


def share(member: Member, game: Game) -> SharedDeal | None:
    """Adds the game's deal to the circle. An open daily is skipped: its number is secret, and every circle has it."""
    if not game.public_deal:
        return None
    deals = member.circle.deals
    if not deals.filter(**key_of(game)).exists() and deals.count() >= MOST_SHARED_DEALS:
        message = _("This circle has shared %d deals, which is the most. Please start another.")
        raise RequestError("too_large", message % MOST_SHARED_DEALS)
    return deals.get_or_create(defaults={"day": timezone.localdate()}, **key_of(game))[0]


def _played_in(member: Member, game_id: int) -> tuple[Game, str]:
    """Returns a game that appears in the standings of the member's circle, and its player's nickname."""
    members = member.circle.members
    if game := Game.objects.filter(pk=game_id, player__in=members.values("player")).first():
        is_shared = game.result_daily or member.circle.deals.filter(**key_of(game)).exists()
        if is_shared and game.result_day:
            return game, members.get(player_id=game.player_id).nickname
    raise RequestError("not_found", _("This circle has no such game."))


def game_to_watch(member: Member, game_id: int) -> tuple[Game, str]:
    game, nickname = _played_in(member, game_id)
    if not _may_watch(member.player_id, game):
        raise _cannot_watch_error(game)
    return game, nickname


def _may_watch(player_id: int, game: Game) -> bool:
    result = games_of_deal(player_id, game.deal, game.variant, game.level).filter(repeat__in=[False])
    won = result.filter(won_at__isnull=False).exists()
    return game.player_id == player_id or won or has_conceded(player_id, game)


def _cannot_watch_error(game: Game) -> RequestError:
    if not game.public_deal:
        return RequestError(
            "illegal", _("You can watch this once you have won today’s challenge, or when the day closes.")
        )
    return RequestError("illegal", _("You can watch this once you have won this deal, or given it up."))


def concede(batch: Batch, member: Member, game_id: int) -> None:
    """Gives up that game's deal, unless the member may already watch it."""
    game, _nickname = _played_in(member, game_id)
    if _may_watch(member.player_id, game):
        return
    if not game.public_deal:
        raise _cannot_watch_error(game)
    give_up(batch, member.player_id, game.deal, game.variant)
