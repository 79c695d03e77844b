"""Creates, merges and deletes players. In a merge, the guest's data goes to the owner of the transfer code."""

import secrets
from functools import partial
from itertools import accumulate

from django.db.models import F
from django.dispatch import Signal
from django.utils.translation import gettext as _

from games.common.errors import RequestError
from games.common.tokens import digest
from games.inputs.settings import Settings
from games.models import Code, Game, LessonProgress, Player, Token, Trial
from games.store.batch import CIRCLES_LOCK, SITE_LOCK, Batch
from games.store.writer import writer

from . import concessions, current_game, personal_bests, reserves, results
from .bots import is_bot

_GAMES_PER_JOB, _ACTIONS_PER_JOB = 50, 10_000  # Small jobs keep other players' moves from waiting.

# Both are sent inside the writer's job, before the player's row is deleted.
players_merging = Signal()  # with `guest_id` and `owner_id`
player_deleting = Signal()  # with `player_id`


def create_player(bot: bool = False) -> str:
    """Returns the new player's token, which cannot be read back later."""
    token = secrets.token_urlsafe(32)

    def store(batch: Batch) -> Token | None:
        if Trial.objects.exists():
            return None
        return Token.objects.create(digest=digest(token), player=batch.add_player(bot=bot))

    if not writer.run(store):
        raise RequestError("invalid", _("This is a demo site with simulated games. You cannot play here."))
    return token


def begin_trial() -> bool:
    """Closes the site to real players, so that it can hold simulated ones. Returns False if it has real ones."""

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
    """Changes only the given settings, so that two tabs or devices do not undo each other's changes."""

    def store(batch: Batch) -> Settings:
        batch.require(player_id)
        player = Player.objects.get(pk=player_id)
        player.settings |= changes
        player.save()
        return player.settings

    return writer.run(store, player_id)


def record_lesson(player_id: int, progress: LessonProgress) -> None:
    """Keeps the furthest that the player has got in the lesson on the rules."""

    def store(batch: Batch) -> None:
        batch.require(player_id)
        batch.track_players(player_id)
        Player.objects.filter(pk=player_id, lesson__lt=progress).update(lesson=progress)

    writer.run(store, player_id)


def transfer_games(batch: Batch, guest_id: int, owner_id: int) -> int:
    """Transfers one chunk of the guest's games to the owner, and returns how many."""
    # Joining a bot and a person would either put the bot's wins on leaderboards or take the person's off.
    if (bot := is_bot(owner_id)) != is_bot(guest_id):
        raise RequestError("invalid", _("One of these players is marked as a bot, so their games cannot be combined."))
    games = _next_chunk(batch, guest_id)
    for game in games:
        game.player_id, game.bot = owner_id, bot
        if not game.repeat:
            results.merge(batch, game)
    current_game.choose_current(batch, owner_id)
    return len(games)


def finish_merge(batch: Batch, guest_id: int, owner_id: int) -> None:
    """Transfers everything else to the owner and deletes the guest. Call it once the guest has no games left."""
    batch.track_players(guest_id, owner_id)
    for model in (Token, Code):
        model.objects.filter(player_id=guest_id).update(player_id=owner_id)
    concessions.merge(batch, guest_id, owner_id)
    personal_bests.merge(guest_id, owner_id)
    players_merging.send(Player, guest_id=guest_id, owner_id=owner_id)
    players = Player.objects.in_bulk([guest_id, owner_id])
    guest, owner = players[guest_id], players[owner_id]
    owner.settings = guest.settings | owner.settings
    owner.reserved_at = max(filter(None, (guest.reserved_at, owner.reserved_at)), default=None)
    owner.lesson = max(guest.lesson, owner.lesson)
    reserves.merge(guest, owner)
    owner.merged_ids += [guest_id, *guest.merged_ids]
    owner.save()
    guest.delete()


def delete_player(player_id: int) -> None:
    while not writer.run(partial(_delete_chunk, player_id), player_id, CIRCLES_LOCK):
        pass


def _delete_chunk(player_id: int, batch: Batch) -> bool:
    """Returns whether the player is gone."""
    batch.require(player_id)
    batch.delete(_next_chunk(batch, player_id))
    if gone := not has_games(player_id):
        player_deleting.send(Player, player_id=player_id)
        batch.track_players(player_id)
        Player.objects.filter(pk=player_id).delete()
    return gone


def has_games(player_id: int) -> bool:
    return Game.objects.filter(player_id=player_id).exists()


def _next_chunk(batch: Batch, player_id: int) -> list[Game]:
    """The next chunk of games. The current game is last, so an open tab keeps it until the player's final job."""
    games = Game.objects.filter(player_id=player_id).order_by(F("left_at").asc(nulls_last=True))
    rows = list(games.values_list("pk", "version")[:_GAMES_PER_JOB])
    before = accumulate((actions for _pk, actions in rows), initial=0)
    return batch.load([pk for (pk, _actions), earlier in zip(rows, before, strict=False) if earlier < _ACTIONS_PER_JOB])
