"""Finds a player's games."""

from collections.abc import Callable
from datetime import date

from django.db.models import Count, F, Q, QuerySet

from games.common.errors import RequestError, no_such_game
from games.common.tickets import Ticket
from games.engine.levels import EASY, LEVELS
from games.engine.rules import ALASKA
from games.models import Game, Source


def parse_id(text: str, not_found: Callable[[], RequestError]) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise not_found()
    return int(text)


def parse_game_id(text: str) -> int:
    return parse_id(text, no_such_game)


def own_game(player_id: int, game_id: int) -> Game:
    """Another player's game gets the same error as a missing one, so that ids reveal nothing."""
    try:
        return Game.objects.get(pk=game_id, player_id=player_id)
    except Game.DoesNotExist:
        raise no_such_game() from None


def game_id_for_ticket(player_id: int, ticket: Ticket) -> int | None:
    cards = {"daily": ticket.daily} if ticket.daily else {"deal": ticket.deal}
    # `repeat` comes before `dealt_at` in the indexes, so listing both its values lets the database use the whole key.
    games = Game.objects.filter(
        player_id=player_id, repeat__in=[False, True], dealt_at=ticket.dealt_at, variant=ticket.variant, **cards
    )
    return next(iter(games.values_list("pk", flat=True)[:1]), None)


def games_of_deal(player_id: int, deal: str, variant: str, level: str) -> QuerySet[Game]:
    """The games that share one result. The level only gives the rule for spaces."""
    levels = [name for name, each in LEVELS.items() if each.any_card == LEVELS[level].any_card]
    return Game.objects.filter(player_id=player_id, deal=deal, variant=variant, level__in=levels)


def game_to_resume(games: QuerySet[Game]) -> Game | None:
    """Of one player's games, the current one, or else the one left most recently. None if that game is won."""
    game = games.filter(left_at=None).first() or games.order_by(F("left_at").desc(), "-pk").first()
    return game if game and game.won_at is None else None


def unfinished_games(player_id: int) -> QuerySet[Game]:
    """The games that have a move and are not won: the current one first, then the one left last."""
    games = Game.objects.filter(player_id=player_id, day__isnull=False, won_at=None)
    return games.order_by(F("left_at").desc(nulls_first=True), "-pk")


def usual_game(player_id: int | None) -> dict[str, str]:
    """The variant and level of the last game that the site picked for the player. A new player gets Easy."""
    dealt = Game.objects.values_list("variant", "level")
    last = dealt.filter(player_id=player_id, source=Source.DEALT).order_by("-pk").first() if player_id else None
    variant, level = last or (ALASKA, EASY)
    return {"variant": variant, "level": level}


def wins_by_variant(player_id: int | None) -> dict[str, int]:
    """Counts wins as the player's record does, without repeats."""
    wins = Game.objects.filter(player_id=player_id or 0, won_at__isnull=False, repeat=False)
    return dict(wins.values_list("variant").annotate(Count("pk")))


def daily_game(player_id: int | None, day: date) -> Game | None:
    """The player's game of a daily. If merging two players left several, the one that holds the result comes first."""
    games = Game.objects.filter(player_id=player_id, daily=day) if player_id else Game.objects.none()
    return games.alias(unstarted=Q(started_at=None)).order_by("repeat", "unstarted", "pk").first()
