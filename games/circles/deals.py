"""Sharing a deal with a circle, and the right to watch how its members played it."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.engine.levels import ungraded
from games.inputs.new_game import GameSpec
from games.models import Game
from games.players.concessions import give_up, may_watch
from games.selectors.games import games_of_deal
from games.services.deal import create_game, pick_number
from games.store.batch import Batch

from .limits import MOST_SHARED_DEALS
from .models import Member, SharedDeal


def key_of(game: Game) -> dict[str, str]:
    return {"deal": game.deal, "variant": game.variant, "level": ungraded(game.level)}


def share(member: Member, game: Game, rematch_of: int | None = None) -> SharedDeal | None:
    """Adds the game's deal to the circle. An open daily is skipped: its number is secret, and every circle has it."""
    if not game.public_deal:
        return None
    deals = member.circle.deals
    if not deals.filter(**key_of(game)).exists() and deals.count() >= MOST_SHARED_DEALS:
        message = _("This circle has reached its limit of %d challenges. Please create a new circle.")
        raise RequestError("too_large", message % MOST_SHARED_DEALS)
    details = {"set_by": member, "dealt_level": game.level, "rematch_of": rematch_of}
    times = {"day": timezone.localdate(), "shared_at": timezone.now()}
    return deals.get_or_create(defaults={**times, **details}, **key_of(game))[0]


def rematch(batch: Batch, member: Member, played: Game) -> tuple[SharedDeal, Game]:
    """Deals the member a new game like the one played, and shares it.

    A deal has one rematch in each circle, so a retry, or another member who asks for one, gets the same deal.
    """
    deals, players = member.circle.deals, member.circle.members.values("player")
    games = Game.objects.filter(deal=played.deal, variant=played.variant, player__in=players)
    if shared := deals.filter(rematch_of__in=games.values("pk")).first():
        game = games_of_deal(member.player_id, shared.deal, shared.variant, shared.level).first()
        spec = GameSpec(shared.variant, shared.level, deal=int(shared.deal))
        return shared, game or create_game(batch, member.player_id, spec, int(shared.deal))
    # A circle's deal is opened by number, which has no graded level, so the level comes from whoever set it.
    level = deals.filter(**key_of(played)).values_list("dealt_level", flat=True).first() or played.level
    spec = GameSpec(played.variant, level)
    had = deals.filter(variant=played.variant).values_list("deal", flat=True)
    game = create_game(batch, member.player_id, spec, pick_number(member.player_id, spec, avoid=map(int, had)))
    shared = share(member, game, played.pk)
    assert shared, "Only an open daily cannot be shared."
    return shared, game


def _played_in(member: Member, game_id: int) -> tuple[Game, str]:
    """Returns a game that appears in the standings of the member's circle, and its player's nickname."""
    members = member.circle.members
    if game := Game.objects.filter(pk=game_id, player__in=members.values("player")).first():
        is_shared = game.result_daily or member.circle.deals.filter(**key_of(game)).exists()
        if is_shared and game.result_day:
            return game, members.get(player_id=game.player_id).nickname
    raise RequestError("not_found", _("This game was not found in the circle."))


def game_to_watch(member: Member, game_id: int) -> tuple[Game, str]:
    game, nickname = _played_in(member, game_id)
    if not may_watch(member.player_id, game):
        raise _cannot_watch_error(game)
    return game, nickname


def _cannot_watch_error(game: Game) -> RequestError:
    if not game.public_deal:
        return RequestError(
            "illegal", _("You can watch this game after you win today’s challenge, or when the day is over.")
        )
    return RequestError("illegal", _("You can watch this game after you win this deal or give up."))


def concede(batch: Batch, member: Member, game_id: int) -> None:
    """Gives up that game's deal, unless the member may already watch it."""
    game, _nickname = _played_in(member, game_id)
    if may_watch(member.player_id, game):
        return
    if not game.public_deal:
        raise _cannot_watch_error(game)
    give_up(batch, member.player_id, game.deal, game.variant)
