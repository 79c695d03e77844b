"""The pages of circles. They draw themselves from the same JSON as the API's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.circles import deals
from games.circles.challenges import my_circles, unseen_deals
from games.circles.inputs import parse_before, parse_circle_id
from games.circles.members import membership
from games.circles.standings import own_circle
from games.common.errors import RequestError
from games.models import LEVEL_LABELS, VARIANT_LABELS
from games.pages import page, public_page
from games.selectors.games import parse_game_id
from games.selectors.representations import copy_of


@page
def circles(request: HttpRequest, player_id: int | None) -> HttpResponse:
    return render(request, "circles/list.html", my_circles(player_id))


@public_page
def join(request: HttpRequest) -> HttpResponse:
    return render(request, "circles/join.html")


@public_page
def escaped_link(request: HttpRequest, fragment: str) -> HttpResponse:
    """Some messengers turn an invitation's # into %23, which makes the code a part of the path."""
    return redirect(f"/circles/join/#{fragment}")


@page
def circle(request: HttpRequest, player_id: int | None, circle_id: str) -> HttpResponse:
    try:
        member = membership(player_id, parse_circle_id(circle_id))
    except RequestError:
        return render(request, "circles/not_a_member.html", status=404)
    view = own_circle(member, parse_before(request.GET))
    unseen = unseen_deals(member).filter(pk__in=[each["id"] for each in view["deals"]]).values_list("pk", flat=True)
    context = {"circle": view, "unseen": [*map(str, unseen)], "labels": VARIANT_LABELS | LEVEL_LABELS}
    return render(request, "circles/detail.html", context)


@page
def replay(request: HttpRequest, player_id: int | None, circle_id: str, game_id: str) -> HttpResponse:
    member = membership(player_id, parse_circle_id(circle_id))
    game, nickname = deals.game_to_watch(member, parse_game_id(game_id))
    game.history = game.history.as_played()
    copy = {**copy_of(game), "ticket": ""}  # A ticket would let the viewer claim the game as their own.
    context = {"replay": copy, "opening": _("%s’s game") % nickname, "way_out": f"/circles/{member.circle_id}/"}
    return render(request, "replay.html", context)
