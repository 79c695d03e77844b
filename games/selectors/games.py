"""Finds a player's games."""

from collections.abc import Callable
from datetime import date

from django.db.models import Count, F, QuerySet

from games.common.errors import RequestError, no_such_game
from games.engine.levels import EASY
from games.engine.rules import ALASKA
from games.models import Game, Source


def parse_id(text: str, refusal: Callable[[], RequestError]) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise refusal()
    return int(text)


def parse_game_id(text: str) -> int:
    return parse_id(text, no_such_game)


def own_game(player_id: int, game_id: int) -> Game:
    """Another player's game is as absent as one that never was."""
    try:
        return Game.objects.get(pk=game_id, player_id=player_id)
    except Game.DoesNotExist:
        raise no_such_game() from None


def game_to_resume(player_id: int, **matching: object) -> Game | None:
    """The game in hand or else, of those that match, the one left last. None if that is won."""
    games = Game.objects.filter(player_id=player_id, **matching)
    game = games.filter(left_at=None).first() or games.order_by(F("left_at").desc(), "-pk").first()
    return game if game and game.won_at is None else None


def unfinished_games(player_id: int) -> QuerySet[Game]:
    """The games that have a move and are not won: the current one first, then the one left last."""
    games = Game.objects.filter(player_id=player_id, day__isnull=False, won_at=None)
    return games.order_by(F("left_at").desc(nulls_first=True), "-pk")


def usual_game(player_id: int | None) -> dict[str, str]:
    """The variant and level last chosen, or Easy at first. A daily or a numbered deal chooses neither."""
    dealt = Game.objects.values_list("variant", "level")
    last = dealt.filter(player_id=player_id, source=Source.DEALT).order_by("-pk").first() if player_id else None
    variant, level = last or (ALASKA, EASY)
    return {"variant": variant, "level": level}


def wins_by_variant(player_id: int | None) -> dict[str, int]:
    """As the record counts them."""
    wins = Game.objects.filter(player_id=player_id or 0, won_at__isnull=False, repeat=False)
    return dict(wins.values_list("variant").annotate(Count("pk")))


def daily_game(player_id: int | None, day: date) -> Game | None:
    """Joining two devices can leave a player with two games of one daily: this is the one that counts."""
    games = Game.objects.filter(player_id=player_id, daily=day) if player_id else Game.objects.none()
    return min(games, key=lambda game: (game.repeat, game.started_at is None, game.pk), default=None)
