"""The played games, in a form that can be published: nothing in them identifies a player."""

from collections.abc import Generator
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from games.engine.history import STEP_BYTES, unpack_steps
from games.models import Daily, Game

from .representations import move_of

_COPIED = ("deal", "variant", "level", "source", "moves", "undos", "hints", "turned", "assisted", "repeat")
# Games are sorted by their content alone. Ids follow the time of dealing, so their order would group a player's games.
_SORTED_BY = ("day", *_COPIED, "milliseconds", "depth", "line", "daily", "player__bot", "player__simulated")


def publishable() -> QuerySet[Game]:
    """Leaves out every game of a deal that is still secret, even one that was chosen by number."""
    today = timezone.localdate()
    secret = Daily.objects.filter(date__gte=today).values("deal")
    return Game.objects.filter(day__isnull=False).exclude(deal__in=secret).exclude(daily__gte=today)


def public_rows(games: QuerySet[Game]) -> Generator[dict[str, Any], None, None]:
    """The database does the sorting, and the rows are fetched in chunks, so memory does not grow with their number."""
    for game in games.order_by(*_SORTED_BY).values(*_SORTED_BY, "won_at").iterator(chunk_size=200):
        steps = unpack_steps(bytes(game["line"])[: game["depth"] * STEP_BYTES])
        yield {
            "day": game["day"].isoformat(),
            **{name: game[name] for name in _COPIED},
            "daily": game["daily"] and game["daily"].isoformat(),
            "won": game["won_at"] is not None,
            "seconds": game["milliseconds"] // 1000,
            "bot": game["player__bot"],
            "simulated": game["player__simulated"],
            "line": [*map(move_of, steps)],
        }
