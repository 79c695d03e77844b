"""The HTML pages. The table's page is the same for every player, so a device may cache it."""

from collections.abc import Callable
from functools import wraps
from itertools import pairwise
from urllib.parse import urlencode

from django.conf import settings
from django.db import OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.common.days import parse_daily
from games.common.errors import RequestError, is_outage, no_such_game
from games.common.limits import SEARCHES
from games.common.response_cache import cache_response
from games.common.tokens import visitor_id
from games.engine.levels import LEVELS
from games.engine.rules import VARIANTS
from games.engine.view import all_cards, layout_of, rules_table
from games.inputs.new_game import NewGameInput, check_linked_rules
from games.lessons import LESSONS, RULES
from games.models import LEVEL_LABELS, VARIANT_LABELS, Game
from games.selectors.games import own_game, parse_game_id
from games.selectors.representations import copy_of
from games.services.shortest import with_shortest_line

_GAME_NAMES = {
    "alaska": gettext_lazy("Alaska Solitaire"),
    "yukon": gettext_lazy("Yukon Solitaire"),
    "russian": gettext_lazy("Russian Solitaire"),
}
_DESCRIPTIONS = {
    "yukon": gettext_lazy("Play Yukon Solitaire for free, with winnable deals, hints and undo. No account, no ads."),
    "russian": gettext_lazy(
        "Play Russian Solitaire for free, with winnable deals, hints and undo. No account, no ads."
    ),
}


def page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a view that also takes the visitor's player id, which is None if they have no cookie."""
    return public_page(lambda request, **kwargs: view(request, visitor_id(request), **kwargs))


def public_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Decorates a page's view, so that a RequestError or a database outage is shown as an error page."""

    @wraps(view)
    def wrapper(request: HttpRequest, **kwargs: str) -> HttpResponse:
        try:
            return view(request, **kwargs)
        except RequestError as refusal:
            return render(
                request, "404.html", {"reason": str(refusal)}, status=429 if refusal.code == "throttled" else 404
            )
        except OperationalError as error:
            if not is_outage(error):
                raise
            return render(request, "500.html", status=503)

    return require_safe(never_cache(ensure_csrf_cookie(wrapper)))


def _table(request: HttpRequest, title: str = "", description: str = "", variant: str = "alaska") -> HttpResponse:
    context = {
        "title": title,
        "description": description,
        "page_variant": variant,
        "game_names": _GAME_NAMES,
        "variants": VARIANTS,
        "levels": LEVELS,
        "labels": VARIANT_LABELS | LEVEL_LABELS,
        "misfits": _illegal_move_messages(),
        "languages": settings.LANGUAGES,
    }
    return render(request, "table.html", context)


def _illegal_move_messages() -> dict[str, str]:
    """For each variant, the message for a {card} that cannot be placed on the {other}."""
    return {name: _(variant.misfit) for name, variant in VARIANTS.items()}


def _check_rules(request: HttpRequest) -> None:
    check_linked_rules(*(request.GET.get(key, "").strip().lower() for key in ("variant", "level")))


def _own_game(player_id: int | None, game_id: str) -> Game:
    if player_id is None:
        raise no_such_game()
    return own_game(player_id, parse_game_id(game_id))


@public_page
@cache_response
def home(request: HttpRequest, variant: str = "") -> HttpResponse:
    _check_rules(request)
    if variant:
        return _table(request, str(_GAME_NAMES[variant]), str(_DESCRIPTIONS[variant]), variant)
    return _table(request)


@public_page
@cache_response
def article(request: HttpRequest, variant: str) -> HttpResponse:
    if variant not in VARIANTS:
        raise Http404
    return render(request, f"articles/{variant}.html", {"variant": variant})


@public_page
def deal(request: HttpRequest, number: str) -> HttpResponse:
    _check_rules(request)
    return _table(request, _("Deal %d") % NewGameInput.parse({"deal": number}).to_spec().deal)


@public_page
def daily(request: HttpRequest, date: str) -> HttpResponse:
    parse_daily(date)
    return _table(request, _("Daily challenge"))


@page
def game(request: HttpRequest, player_id: int | None, game_id: str) -> HttpResponse:
    _own_game(player_id, game_id)
    return _table(request)


def _as_played(request: HttpRequest, game: Game) -> dict[str, object]:
    """The context of a page that steps through the player's own game."""
    # A link from the list of games names its page, so that closing the replay returns there.
    list_page = request.GET.get("page")
    query = urlencode({"variant": game.variant, "page": list_page})
    way_out = f"/stats/?{query}#history" if list_page else f"/games/{game.pk}/"
    restarted = game.history.just_restarted
    game.history = game.history.as_played()
    return {"replay": copy_of(game), "own": True, "restarted": restarted, "way_out": way_out}


@page
def replay(request: HttpRequest, player_id: int | None, game_id: str) -> HttpResponse:
    return render(request, "replay.html", _as_played(request, _own_game(player_id, game_id)))


@page
def review(request: HttpRequest, player_id: int | None, game_id: str) -> HttpResponse:
    """Opening the page is not yet help: its script asks the player before it requests the review."""
    links = {slug: {"title": _(each.title), "url": _lesson_path(slug)} for slug, each in LESSONS.items()}
    context = {
        **_as_played(request, _own_game(player_id, game_id)),
        "misfits": _illegal_move_messages(),
        "lessons": links,
    }
    return render(request, "review.html", context)


@page
def shortest(request: HttpRequest, player_id: int | None, game_id: str) -> HttpResponse:
    won = _own_game(player_id, game_id)
    if not won.public_deal:
        raise RequestError(
            "not_found", _("You can watch the shortest solution of a daily challenge when its day is over.")
        )
    SEARCHES.consume(player_id)
    context = {"opening": _("Shortest solution found"), "way_out": f"/games/{won.pk}/"}
    return render(request, "replay.html", {"replay": copy_of(with_shortest_line(won)), **context})


def _lesson_page(request: HttpRequest, template: str, **context: object) -> HttpResponse:
    return render(request, template, {"rules": rules_table(RULES), "misfits": _illegal_move_messages(), **context})


def _lesson_path(slug: str) -> str:
    return reverse("strategy-lesson", args=[slug])


@public_page
@cache_response
def lesson(request: HttpRequest) -> HttpResponse:
    about = {"title": _("Learn to play"), "description": _("Learn the rules by playing a few moves.")}
    return _lesson_page(request, "lesson.html", **about, next=_lesson_path(next(iter(LESSONS))))


@public_page
@cache_response
def strategy_lesson(request: HttpRequest, slug: str) -> HttpResponse:
    if not (found := LESSONS.get(slug)):
        raise Http404
    following = dict(pairwise(LESSONS)).get(slug)
    data = {
        "cards": all_cards(found.start),
        "layout": layout_of(found.start),
        "nodes": found.nodes,
        "goal": _(found.goal),
        "mistakes": {move: _(reason) for move, reason in found.mistakes.items()},
        "rule_of_thumb": _(found.rule_of_thumb),
        "next": following and _lesson_path(following),
    }
    return _lesson_page(request, "strategy_lesson.html", title=_(found.title), description=_(found.goal), lesson=data)


@public_page
@cache_response
def lessons(request: HttpRequest) -> HttpResponse:
    titles = {_lesson_path(slug): _(each.title) for slug, each in LESSONS.items()}
    return render(request, "lessons.html", {"titles": {reverse("lesson"): _("Rules"), **titles}})


@page
def transfer(request: HttpRequest, player_id: int | None) -> HttpResponse:
    played = Game.objects.filter(player_id=player_id, day__isnull=False).count() if player_id else 0
    return render(request, "transfer.html", {"played": played})
