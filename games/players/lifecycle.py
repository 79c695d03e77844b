"""Players come, join and go."""

import secrets
from functools import partial
from itertools import accumulate

from django.db.models import F
from django.dispatch import Signal
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.common.tokens import digest
from games.inputs.settings import Settings
from games.models import Code, Game, Player, Token, Trial
from games.store.batch import CIRCLES_LOCK, SITE_LOCK, Batch
from games.store.writer import writer

from . import concessions, current_game, repeats

_GAMES_AT_ONCE, _ACTIONS_AT_ONCE = 50, 10_000  # so that other players' moves do not wait

# Both are sent inside the writer's job, before the player's row is deleted.
players_joining = Signal()  # with `guest_id` and `owner_id`
player_deleting = Signal()  # with `player_id`


def create_player() -> str:
    """Returns the new player's token, which cannot be read back later."""
    token = secrets.token_urlsafe(32)

    def store(batch: Batch) -> Token | None:
        if Trial.objects.exists():
            return None
        return Token.objects.create(digest=digest(token), player=Player.objects.create())

    if not writer.run(store):
        raise RequestError("invalid", _("This is a trial site that shows simulated games, so nobody can play here."))
    return token


def begin_trial() -> bool:
    """Closes the site to players, for simulated ones. Returns False, and does not, if it has any."""

    def store(batch: Batch) -> bool:
        if empty := not Player.objects.filter(simulated=False).exists():
            Trial.objects.get_or_create()
        return empty

    return writer.run(store, SITE_LOCK)


def end_trial() -> int:
    """Deletes the simulated players, and only then opens the site. Returns how many there were."""
    simulated = list(Player.objects.filter(simulated=True).values_list("pk", flat=True))
    for player_id in simulated:
        delete_player(player_id)
    writer.run(lambda batch: Trial.objects.all().delete(), SITE_LOCK)
    return len(simulated)


def change_settings(player_id: int, changes: Settings) -> Settings:
    """Each on its own, so that two tabs or devices do not undo each other's."""

    def store(batch: Batch) -> Settings:
        batch.require(player_id)
        player = Player.objects.get(pk=player_id)
        player.settings |= changes
        player.save()
        return player.settings

    return writer.run(store, player_id)


def give_games(batch: Batch, guest_id: int, owner_id: int) -> int:
    """Gives the owner some of the guest's games, and returns how many."""
    batch.require(guest_id, owner_id)
    games = _some_games(batch, guest_id)
    twinned = Game.objects.filter(player_id=owner_id, deal__in=[game.deal for game in games])
    deals = set(twinned.values_list("deal", flat=True))
    for game in games:
        game.player_id = owner_id
    repeats.settle(batch, owner_id, deals)
    current_game.choose_current(batch, owner_id)
    return len(games)


def join(batch: Batch, guest_id: int, owner_id: int) -> None:
    """Gives the owner all else that is the guest's, once the games have been given."""
    for model in (Token, Code):
        model.objects.filter(player_id=guest_id).update(player_id=owner_id)
    concessions.merge(batch, guest_id, owner_id)
    players_joining.send(Player, guest_id=guest_id, owner_id=owner_id)
    players = Player.objects.in_bulk([guest_id, owner_id])
    guest, owner = players[guest_id], players[owner_id]
    owner.settings = guest.settings | owner.settings
    owner.reserved_at = max(filter(None, (guest.reserved_at, owner.reserved_at)), default=None)
    owner.save()
    guest.delete()


def delete_player(player_id: int) -> None:
    while not writer.run(partial(_delete_some, player_id), player_id, CIRCLES_LOCK):
        pass


def _delete_some(player_id: int, batch: Batch) -> bool:
    """Returns whether the player is gone."""
    batch.require(player_id)
    batch.delete(_some_games(batch, player_id))
    if gone := not has_games(player_id):
        player_deleting.send(Player, player_id=player_id)
        Player.objects.filter(pk=player_id).delete()
    return gone


def has_games(player_id: int) -> bool:
    return Game.objects.filter(player_id=player_id).exists()


def _some_games(batch: Batch, player_id: int) -> list[Game]:
    """The game in hand comes last, so that it goes in the same job as its player and an open tab sees no gap."""
    games = Game.objects.filter(player_id=player_id).order_by(F("left_at").asc(nulls_last=True))
    found = list(games.values_list("pk", "version")[:_GAMES_AT_ONCE])
    before = accumulate((actions for _pk, actions in found), initial=0)
    return batch.load(
        [pk for (pk, _actions), earlier in zip(found, before, strict=False) if earlier < _ACTIONS_AT_ONCE]
    )
