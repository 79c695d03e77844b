"""The table, by its several addresses. It is the same for every player, so a device may keep it."""

from collections.abc import Callable
from functools import wraps

from django.conf import settings
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.common.days import parse_daily
from games.common.errors import RequestError, is_outage, no_such_game
from games.common.limits import SEARCHES
from games.common.response_cache import cache_response
from games.common.tokens import visitor_id
from games.engine.levels import LEVELS, NORMAL
from games.engine.rules import ALASKA, VARIANTS, rules_for
from games.engine.view import rules_table
from games.inputs.new_game import check_linked_rules, parse_game_request
from games.models import LEVEL_LABELS, VARIANT_LABELS, Game
from games.selectors.games import own_game, parse_game_id
from games.selectors.representations import copy_of
from games.services.shortest import with_shortest_line


def page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A player's own page: the view gets their id, or None."""
    return public_page(lambda request, **parts: view(request, visitor_id(request), **parts))


def public_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """A refusal becomes a page that says why."""

    @wraps(view)
    def wrapper(request: HttpRequest, **parts: str) -> HttpResponse:
        try:
            return view(request, **parts)
        except RequestError as refusal:
            return render(
                request, "404.html", {"reason": str(refusal)}, status=429 if refusal.code == "throttled" else 404
            )
        except OperationalError as error:
            if not is_outage(error):
                raise
            return render(request, "500.html", status=503)

    return require_safe(never_cache(ensure_csrf_cookie(wrapper)))


def _table(request: HttpRequest, title: str = "") -> HttpResponse:
    context = {"title": title, "variants": VARIANTS, "levels": LEVELS, "labels": VARIANT_LABELS | LEVEL_LABELS}
    return render(request, "table.html", {**context, "misfits": _misfits(), "languages": settings.LANGUAGES})


def _misfits() -> dict[str, str]:
    """By variant: what to say of a {card} that does not fit on the {other}."""
    return {name: _(variant.misfit) for name, variant in VARIANTS.items()}


def _check_rules(request: HttpRequest) -> None:
    check_linked_rules(*(request.GET.get(key, "").strip().lower() for key in ("variant", "level")))


def _own(player_id: int | None, game_id: str) -> Game:
    if player_id is None:
        raise no_such_game()
    return own_game(player_id, parse_game_id(game_id))


@public_page
@cache_response
def home(request: HttpRequest) -> HttpResponse:
    _check_rules(request)
    return _table(request)


@public_page
def deal(request: HttpRequest, number: str) -> HttpResponse:
    _check_rules(request)
    return _table(request, _("Deal %d") % parse_game_request({"deal": number}).deal)


@public_page
def daily(request: HttpRequest, date: str) -> HttpResponse:
    parse_daily(date)
    return _table(request, _("Daily challenge"))


@page
def game(request: HttpRequest, player_id: int | None, game_id: str) -> HttpResponse:
    _own(player_id, game_id)
    return _table(request)


@page
def replay(request: HttpRequest, player_id: int | None, game_id: str) -> HttpResponse:
    shown = _own(player_id, game_id)
    way_out = f"/stats/?variant={shown.variant}#history" if shown.won_at else f"/games/{shown.pk}/"
    restarted = shown.history.just_restarted
    shown.history = shown.history.as_played()
    context = {"replay": copy_of(shown), "own": True, "restarted": restarted, "way_out": way_out}
    return render(request, "replay.html", context)


@page
def shortest(request: HttpRequest, player_id: int | None, game_id: str) -> HttpResponse:
    won = _own(player_id, game_id)
    if not won.public_deal:
        raise RequestError(
            "not_found", _("The shortest win of a daily challenge can be watched once its day has closed.")
        )
    SEARCHES.consume(player_id)
    context = {"opening": _("The shortest win found"), "way_out": f"/games/{won.pk}/"}
    return render(request, "replay.html", {"replay": copy_of(with_shortest_line(won)), **context})


@public_page
@cache_response
def lesson(request: HttpRequest) -> HttpResponse:
    return render(request, "lesson.html", {"rules": rules_table(rules_for(ALASKA, NORMAL)), "misfits": _misfits()})


@page
def transfer(request: HttpRequest, player_id: int | None) -> HttpResponse:
    played = Game.objects.filter(player_id=player_id, day__isnull=False).count() if player_id else 0
    return render(request, "transfer.html", {"played": played})
