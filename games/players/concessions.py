"""A player can give a deal up, to watch how someone else played it. Their own games of it then count as assisted."""

from games.models import Concession, Game
from games.store.batch import Batch


def has_conceded(player_id: int, game: Game) -> bool:
    return Concession.objects.filter(player_id=player_id, deal=game.deal, variant=game.variant).exists()


def give_up(batch: Batch, player_id: int, deal: str, variant: str) -> None:
    """Under either rule for spaces, since a line that was seen would serve for both."""
    Concession.objects.get_or_create(player_id=player_id, deal=deal, variant=variant)
    for game in batch.matching(player_id=player_id, deal=deal, variant=variant, won_at=None):
        game.assisted = True


def merge(batch: Batch, guest_id: int, owner_id: int) -> None:
    """What either of two joined players has given up applies to the games of both."""
    for key in Concession.objects.filter(player_id__in=[guest_id, owner_id]).values_list("deal", "variant"):
        give_up(batch, owner_id, *key)
