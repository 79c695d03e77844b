"""Players come, join and go."""

import secrets
from functools import partial

from games.inputs.settings import Settings
from games.models import Code, Game, Player, Token
from games.store.batch import Batch
from games.store.writer import writer

from . import hand, repeats
from .tokens import digest

_DELETED_AT_ONCE = 50  # games, so that other players' moves do not wait


def create_player() -> str:
    """Returns the new player's token, which cannot be read back later."""
    token = secrets.token_urlsafe(32)
    writer.run(lambda batch: Token.objects.create(digest=digest(token), player=Player.objects.create()))
    return token


def change_settings(player_id: int, changes: Settings) -> Settings:
    """Each on its own, so that two tabs or devices do not undo each other's."""

    def store(batch: Batch) -> Settings:
        batch.require(player_id)
        player = Player.objects.get(pk=player_id)
        player.settings |= changes
        player.save()
        return player.settings

    return writer.run(store, player_id)


def join(batch: Batch, guest_id: int, owner_id: int) -> int:
    """Gives the owner all that is the guest's, and returns how many games that was."""
    batch.require(guest_id, owner_id)
    owners_deals = Game.objects.filter(player_id=owner_id).values("deal")
    twinned = set(Game.objects.filter(player_id=guest_id, deal__in=owners_deals).values_list("deal", flat=True))
    moved = batch.matching(player_id=guest_id)
    for game in moved:
        game.player_id = owner_id
    repeats.settle(batch, owner_id, twinned)
    hand.keep_one(batch, owner_id)
    for model in (Token, Code):
        model.objects.filter(player_id=guest_id).update(player_id=owner_id)
    players = Player.objects.in_bulk([guest_id, owner_id])
    guest, owner = players[guest_id], players[owner_id]
    owner.settings = guest.settings | owner.settings
    owner.reserved_at = max(filter(None, (guest.reserved_at, owner.reserved_at)), default=None)
    owner.save()
    guest.delete()
    return len(moved)


def delete_player(player_id: int) -> None:
    while not writer.run(partial(_delete_some, player_id), player_id):
        pass


def _delete_some(player_id: int, batch: Batch) -> bool:
    """Returns whether the player is gone."""
    batch.require(player_id)
    games = batch.load(list(Game.objects.filter(player_id=player_id).values_list("pk", flat=True)[:_DELETED_AT_ONCE]))
    batch.delete(games)
    if not games:
        Player.objects.filter(pk=player_id).delete()
    return not games
