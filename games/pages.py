"""The table, by its several addresses. Fetching one stores nothing: the page asks for a game if it needs one."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from .cookies import visitor_id
from .engine.rules import VARIANTS, rules_for
from .engine.view import neighbours
from .errors import Refusal, no_such_game
from .models import Game, Level
from .selectors import game_to_resume, own_game, parse_game_id, view_of
from .services.dealing import parse_order

_NEIGHBOURS = {variant: neighbours(rules_for(variant, Level.CLASSIC)) for variant in VARIANTS}


def render_table(
    request: HttpRequest, player_id: int | None, game: Game | None, order: dict[str, Any], **context: Any
) -> HttpResponse:
    """The page resumes `game`, or else deals `order`."""
    start = {
        "game": game and view_of(game),
        "order": order,
        "known": player_id is not None,
        "wins": Game.objects.filter(player_id=player_id, won_at__isnull=False).count() if player_id else 0,
        "neighbours": _NEIGHBOURS,
    }
    return render(request, "table.html", {"start": start, **context})


def not_found(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return render(request, "404.html", {"reason": str(refusal)}, status=404)


def _order_in(request: HttpRequest) -> dict[str, str]:
    return {key: request.GET.dict()[key] for key in ("level", "variant") if request.GET.get(key)}


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    player_id, asked = visitor_id(request), _order_in(request)
    try:
        order = parse_order(asked)
    except Refusal as refusal:
        return not_found(request, refusal)
    matching = {key: getattr(order, key) for key in asked}
    return render_table(request, player_id, game_to_resume(player_id, **matching) if player_id else None, matching)


@require_safe
@never_cache
def deal(request: HttpRequest, number: str) -> HttpResponse:
    player_id = visitor_id(request)
    try:
        order = parse_order({"deal": number, **_order_in(request)})
    except Refusal as refusal:
        return not_found(request, refusal)
    matching = {"variant": order.variant, "level": order.level, "deal": str(order.deal)}
    game = game_to_resume(player_id, **matching) if player_id else None
    return render_table(request, player_id, game, matching, title=_("Deal %d") % order.deal)


@require_safe
@never_cache
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    player_id = visitor_id(request)
    try:
        if player_id is None:
            raise no_such_game()
        return render_table(request, player_id, own_game(player_id, parse_game_id(game_id)), {})
    except Refusal as refusal:
        return not_found(request, refusal)
