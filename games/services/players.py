"""Players come, merge and go."""

import secrets
from collections import defaultdict
from functools import partial

from games import changes, live
from games.errors import no_player
from games.models import Code, Game, Player, Token
from games.tokens import digest
from games.writer import writer

_DELETED_AT_ONCE = 50  # games, so that other players' moves do not wait


def create_player() -> str:
    """Returns the new player's token, which cannot be read back later."""
    token = secrets.token_urlsafe(32)
    writer.run(lambda: Token.objects.create(digest=digest(token), player=Player.objects.create()))
    return token


def lock_players(player_ids: set[int]) -> None:
    """Until this transaction ends, no other process can start, merge or delete these players' games."""
    players = Player.objects.select_for_update().filter(pk__in=player_ids).order_by("pk")
    if len(players.values_list("pk")) < len(player_ids):
        raise no_player()


def merge(guest_id: int, owner_id: int) -> int:
    """Gives the owner all that is the guest's, and returns how many games that was. Call this inside the writer."""
    lock_players({guest_id, owner_id})
    games = Game.objects.filter(player_id=guest_id)
    moved = [changes.Facts._make(row) for row in games.select_for_update().values_list(*changes.Facts._fields)]
    for model in (Game, Token, Code):
        model.objects.filter(player_id=guest_id).update(player_id=owner_id)
    changes.report([(facts, facts._replace(player_id=owner_id)) for facts in moved])
    _keep_one_of_each_daily(owner_id)
    Player.objects.filter(pk=guest_id).delete()
    return len(moved)


def _keep_one_of_each_daily(player_id: int) -> None:
    """The better result counts. The other game stays, as a repeat."""
    by_date = defaultdict(list)
    entered = Game.objects.filter(player_id=player_id, daily__isnull=False, started_at__isnull=False, repeat=False)
    for game in entered.select_for_update():
        by_date[game.daily].append(game)
    for games in by_date.values():
        games.sort(key=lambda g: (not g.ranked, not g.won_at, g.day != g.daily, g.assisted, g.moves, g.pk))
        for game in games[1:]:
            changes.update(game, repeat=True)


def delete_player(player_id: int) -> None:
    while not writer.run(partial(_delete_some, player_id)):
        pass


def _delete_some(player_id: int) -> bool:
    """Returns whether the player is gone."""
    lock_players({player_id})
    games = list(Game.objects.filter(player_id=player_id).select_for_update()[:_DELETED_AT_ONCE])
    changes.report([(changes.facts_of(game), None) for game in games])
    Game.objects.filter(pk__in=[game.pk for game in games]).delete()
    live.announce((live.game_topic(game.pk), None) for game in games)
    if not games:
        Player.objects.filter(pk=player_id).delete()
    return not games
