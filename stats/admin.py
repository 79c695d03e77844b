from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.admin import ReadOnly, replay_link
from games.errors import Refusal
from games.inputs.days import parse_daily
from games.players.names import name_of
from games.services.moderation import set_hidden
from stats.models import Entry


@admin.register(Entry)
class Entries(ReadOnly):
    list_display = ["name", "date", "assisted", "moves", "seconds", "hidden", "game_id", "replay"]
    list_display_links = None
    list_filter = ["hidden"]
    ordering = list(Entry.KEY)
    actions = ["hide", "restore"]
    search_help_text = _("Today’s best 2,000 are listed. Search by date, such as 2026-03-11, for another day’s.")

    def name(self, entry: Entry) -> str:
        return name_of(entry.player_id)

    def replay(self, entry: Entry) -> str:
        return replay_link(entry.game_id)

    def get_search_results(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> tuple[QuerySet[Any], bool]:
        try:
            return rows.filter(date=parse_daily(term.strip() or None)), False
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return rows.none(), False

    @admin.action(description=_("Hide from the leaderboard"))
    def hide(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        set_hidden([entry.game_id for entry in entries], True)
        messages.success(request, _("Hidden. Choose “Restore” to put them back."))

    @admin.action(description=_("Restore to the leaderboard"))
    def restore(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        set_hidden([entry.game_id for entry in entries], False)
        messages.success(request, _("Restored."))
