"""The table, by its several addresses. Fetching one stores nothing: the page asks for a game if it needs one."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.engine.levels import CLASSIC, LEVELS
from games.engine.rules import VARIANTS, rules_for
from games.engine.view import neighbours
from games.errors import Refusal, is_outage, no_such_game
from games.inputs.days import parse_daily
from games.inputs.orders import parse_order
from games.models import LEVEL_LABELS, VARIANT_LABELS, Game
from games.players.tokens import visitor_id
from games.selectors import daily_game, game_to_resume, own_game, parse_game_id, usual_order, wins_by_variant
from games.shapes import replay_of, view_of

_NEIGHBOURS = {variant: neighbours(rules_for(variant, CLASSIC)) for variant in VARIANTS}


def page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A player's own page: the view gets their id, or None, and a refusal becomes a 404 that says why."""

    @wraps(view)
    def wrapper(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, visitor_id(request), **parts)
        except Refusal as refusal:
            return render(request, "404.html", {"reason": str(refusal)}, status=404)
        except OperationalError as error:
            if not is_outage(error):
                raise
            return render(request, "500.html", status=503)

    return require_safe(never_cache(wrapper))


def _table(
    request: HttpRequest, player_id: int | None, game: Game | None, order: dict[str, Any], title: str = ""
) -> HttpResponse:
    """The page resumes `game`, or else deals `order`, whose gaps it fills from the player's usual one."""
    usual = usual_order(player_id)
    start = {
        "game": game and view_of(game),
        "order": order,
        "usual": usual,
        "known": player_id is not None,
        "wins": wins_by_variant(player_id),
        "labels": VARIANT_LABELS | LEVEL_LABELS,
        "neighbours": _NEIGHBOURS,
    }
    return render(request, "table.html", {"start": start, "title": title, "variants": VARIANTS, "levels": LEVELS})


def _order_in(request: HttpRequest) -> dict[str, str]:
    return {key: request.GET.dict()[key] for key in ("level", "variant") if request.GET.get(key)}


def _own(player_id: int | None, game_id: str) -> Game:
    if player_id is None:
        raise no_such_game()
    return own_game(player_id, parse_game_id(game_id))


@page
def home(request: HttpRequest, player_id: int | None) -> HttpResponse:
    asked = _order_in(request)
    order = parse_order(asked)
    matching = {key: getattr(order, key) for key in asked}
    return _table(request, player_id, game_to_resume(player_id, **matching) if player_id else None, matching)


@page
def deal(request: HttpRequest, player_id: int | None, number: str) -> HttpResponse:
    order = parse_order({"deal": number, **_order_in(request)})
    matching = {"variant": order.variant, "level": order.level, "deal": str(order.deal)}
    game = game_to_resume(player_id, **matching) if player_id else None
    return _table(request, player_id, game, matching, _("Deal %d") % order.deal)


@page
def daily(request: HttpRequest, player_id: int | None, date: str) -> HttpResponse:
    day = parse_daily(date)
    return _table(request, player_id, daily_game(player_id, day), {"daily": day}, _("Daily challenge"))


@page
def game(request: HttpRequest, player_id: int | None, game_id: str) -> HttpResponse:
    return _table(request, player_id, _own(player_id, game_id), {})


@page
def replay(request: HttpRequest, player_id: int | None, game_id: str) -> HttpResponse:
    shown = _own(player_id, game_id)
    way_out = f"/stats/?variant={shown.variant}#history" if shown.won_at else f"/games/{shown.pk}/"
    return render(request, "replay.html", {"replay": replay_of(shown), "own": True, "way_out": way_out})


@page
def transfer(request: HttpRequest, player_id: int | None) -> HttpResponse:
    played = Game.objects.filter(player_id=player_id, day__isnull=False).count() if player_id else 0
    return render(request, "transfer.html", {"played": played})
