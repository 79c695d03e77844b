"""A player can give a deal up, to watch how someone else played it. Their own games of it then count as assisted."""

from games.models import Concession, Game
from games.store.batch import Batch

from .repeats import MAX_GAMES_LOADED


def has_conceded(player_id: int, game: Game) -> bool:
    return Concession.objects.filter(player_id=player_id, deal=game.deal, variant=game.variant).exists()


def give_up(batch: Batch, player_id: int, deal: str, variant: str) -> None:
    """Applies under both rules for spaces, because a line seen under one would help under the other."""
    Concession.objects.get_or_create(player_id=player_id, deal=deal, variant=variant)
    unmarked = Game.objects.filter(player_id=player_id, deal=deal, variant=variant, won_at=None, assisted=False)
    # Any games beyond these are repeats, which `play.apply` marks before they can be won.
    for game in batch.load(list(unmarked.order_by("repeat").values_list("pk", flat=True)[:MAX_GAMES_LOADED])):
        game.assisted = True


def merge(batch: Batch, guest_id: int, owner_id: int) -> None:
    """When two players are merged, a deal that either gave up is given up for the games of both."""
    for key in Concession.objects.filter(player_id__in=[guest_id, owner_id]).values_list("deal", "variant"):
        give_up(batch, owner_id, *key)
