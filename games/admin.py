"""Read-only lists for staff. None counts or sorts a whole table, so they stay quick at any size."""

from contextlib import suppress
from functools import cached_property
from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.admin.utils import display_for_value
from django.core.paginator import Paginator
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.common import queues
from games.engine.deal_text import parse_number
from games.engine.messages import Malformed
from games.models import Game, Player, Source
from games.players.bots import set_bot
from games.players.names import in_english, parts_of, read_parts
from games.selectors.representations import copy_of

_MAX_ROWS = 2000
_LARGEST_ID = 2**63 - 1
DEAL_TYPES = {
    Source.DEALT.value: _("Random deal"),
    Source.CHOSEN.value: _("Chosen by number"),
    Source.DAILY.value: _("Daily challenge"),
}


class CappedPaginator(Paginator):
    @cached_property
    def count(self) -> int:
        rows: Any = self.object_list
        return rows.order_by().values("pk")[:_MAX_ROWS].count()


class ReadOnly(admin.ModelAdmin):
    paginator = CappedPaginator
    list_per_page = 25
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    sortable_by = ()
    ordering = ["-pk"]
    search_fields = ["pk"]

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_staff

    def has_module_permission(self, request: HttpRequest) -> bool:
        return request.user.is_staff

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def matching(self, number: int) -> Q:
        return Q(pk=min(number, _LARGEST_ID))

    def get_search_results(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> tuple[QuerySet[Any], bool]:
        with suppress(Malformed):
            return rows.filter(self.matching(parse_number(term))), False
        return rows.none() if term.strip() else rows, False


def labelled(field: str, label: Any, boolean: bool = False) -> Any:
    """Returns an admin method that shows a model's field under a label that an owner understands."""

    @admin.display(description=label, boolean=boolean)
    def show(_admin: admin.ModelAdmin, row: Any) -> Any:
        # A row's own page would otherwise print a time unformatted and in UTC.
        return getattr(row, field) if boolean else display_for_value(getattr(row, field), "-")

    return show


def replay_link(game_id: int) -> str:
    return format_html('<a href="{}">{}</a>', reverse("admin:replay", args=[game_id]), _("Watch replay"))


class WithPlayerNames(ReadOnly):
    """For a model with a `player_id`. It reads the players' names in the same query as the rows."""

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        picked = Player.objects.filter(pk=OuterRef("player_id")).values("name_parts")
        return super().get_queryset(request).annotate(name_parts=Subquery(picked))


def player_name(row: Any) -> str:
    """The row must come from a `WithPlayerNames` admin."""
    return in_english(parts_of(row.player_id, row.name_parts))


def player_link(row: Any) -> str:
    page = reverse("admin:games_player_change", args=[row.player_id])
    return format_html('<a href="{}">{}</a>', page, player_name(row))


def named(term: str, rows: QuerySet[Any], column: str) -> list[int]:
    """The newest players whose names contain the term. Names are computed from numbers, so SQL cannot search them."""
    wanted = " ".join(term.lower().removesuffix("(simulated)").split())
    ids = rows.order_by(f"-{column}").values_list(column, flat=True).distinct()
    matches: list[int] = []
    chunk = list(ids[:_MAX_ROWS])
    while chunk and len(matches) < _MAX_ROWS:
        names = queues.BULK.run(read_parts, chunk)
        matches += [player_id for player_id, parts in names.items() if wanted in in_english(parts).lower()]
        chunk = list(ids.filter(**{f"{column}__lt": chunk[-1]})[:_MAX_ROWS])
    return matches


def is_name(term: str) -> bool:
    return term.strip()[:1].isalpha()


def mark_players(request: HttpRequest, players: QuerySet[Player], bot: bool) -> None:
    """Marks the players as bots or as people, notes it in the admin's history, and tells the staff member."""
    if not (marked := [player for player in players if set_bot(player.pk, bot)]):
        messages.warning(request, _("No player was changed."))
        return
    done = _("Marked as a bot") if bot else _("Marked as a person")
    LogEntry.objects.log_actions(request.user.pk, marked, CHANGE, str(done))  # type: ignore[arg-type]
    names = ", ".join(in_english(parts_of(player.pk, player.name_parts)) for player in marked)
    messages.success(request, f"{done}: {names}.")


@admin.register(Player)
class Players(ReadOnly):
    list_display = ["id", "name", "first_visit", "bot", "their_games"]
    fields = ["id", "name", "first_visit", "simulated", "bot", "their_games"]
    search_help_text = _("Showing the newest 2,000 at most. Search by name or ID.")
    actions = ["mark_as_bot", "mark_as_person"]
    first_visit = labelled("created_at", _("first visit"))

    @admin.action(description=_("Mark as a bot"))
    def mark_as_bot(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        mark_players(request, players, bot=True)

    @admin.action(description=_("Mark as a person"))
    def mark_as_person(self, request: HttpRequest, players: QuerySet[Player]) -> None:
        mark_players(request, players, bot=False)

    def get_search_results(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> tuple[QuerySet[Any], bool]:
        if is_name(term):
            return rows.filter(pk__in=named(term.strip(), rows, "pk")), False
        return super().get_search_results(request, rows, term)

    def name(self, player: Player) -> str:
        return in_english(parts_of(player.pk, player.name_parts))

    @admin.display(description=_("games"))
    def their_games(self, player: Player) -> str:
        games = reverse("admin:games_game_changelist")
        return format_html('<a href="{}?player__id__exact={}">{}</a>', games, player.pk, _("View games"))


@admin.register(Game)
class Games(WithPlayerNames):
    _SUMMARY = ("id", "played_by", "variant", "level", "number", "started", "won", "moves", "replay")
    list_display = _SUMMARY
    fields = (
        *_SUMMARY,
        "deal_type",
        "challenge",
        "counted",
        "with_help",
        "off_leaderboard",
        "undos",
        "hints",
        "seconds",
        "last_played",
    )
    search_help_text = _("Showing the newest 2,000 at most. Search by deal number or ID.")
    started = labelled("day", _("started"))
    challenge = labelled("daily", _("daily challenge"))
    with_help = labelled("assisted", _("with help"), boolean=True)
    off_leaderboard = labelled("hidden", _("hidden from the leaderboard"), boolean=True)
    last_played = labelled("acted_at", _("last played"))

    def matching(self, number: int) -> Q:
        return super().matching(number) | Q(deal=str(number))

    @admin.display(description=_("player"))
    def played_by(self, game: Game) -> str:
        return player_link(game)

    def deal_type(self, game: Game) -> str:
        return str(DEAL_TYPES[game.source])

    @admin.display(description=_("counts in statistics"), boolean=True)
    def counted(self, game: Game) -> bool:
        return game.result_day is not None and not game.repeat and not game.bot

    @admin.display(description=_("deal"))
    def number(self, game: Game) -> str:
        return game.public_deal or str(_("Hidden until tomorrow"))

    @admin.display(boolean=True)
    def won(self, game: Game) -> bool:
        return game.won_at is not None

    def replay(self, game: Game) -> str:
        return replay_link(game.pk)

    def get_urls(self) -> list[URLPattern]:
        return [path("<int:game_id>/replay/", self.admin_site.admin_view(_replay), name="replay"), *super().get_urls()]


def _replay(request: HttpRequest, game_id: int) -> HttpResponse:
    replay = copy_of(get_object_or_404(Game, pk=game_id))
    way_out = reverse("admin:games_game_change", args=[game_id])
    return render(request, "replay.html", {"replay": replay, "way_out": way_out})
