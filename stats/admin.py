from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from games.admin import WithPlayerNames, is_name, labelled, named, player_link, player_name, replay_link
from games.common.days import parse_daily
from games.common.errors import RequestError
from games.models import Game
from games.services.moderation import set_hidden
from stats.models import Entry


@admin.register(Entry)
class Entries(WithPlayerNames):
    list_display = ["name", "visible", "day", "with_help", "moves", "seconds", "game", "replay"]
    list_display_links = None
    list_filter = ["hidden"]
    ordering = ["-date", *Entry.KEY[1:]]
    actions = ["hide", "restore"]
    search_help_text = _("Search by name, or by a date such as 2026-03-11. The list starts with today’s top 2,000.")
    with_help = labelled("assisted", _("with help"), boolean=True)

    def name(self, entry: Entry) -> str:
        return player_link(entry)

    @admin.display(boolean=True)
    def visible(self, entry: Entry) -> bool:
        return not entry.hidden

    def day(self, entry: Entry) -> str:
        return entry.date.isoformat()  # The search box accepts this format.

    def game(self, entry: Entry) -> str:
        page = reverse("admin:games_game_change", args=[entry.game_id])
        return format_html('<a href="{}">{}</a>', page, entry.game_id)

    def action_checkbox(self, entry: Entry) -> SafeString:
        """Uses the game's id as the checkbox value, because an entry gets a new id whenever its game changes."""
        box = '<input type="checkbox" name="{}" value="{}" class="action-select" aria-label="{}">'
        return format_html(box, ACTION_CHECKBOX_NAME, entry.game_id, player_name(entry))

    def replay(self, entry: Entry) -> str:
        return replay_link(entry.game_id)

    def get_search_results(self, request: HttpRequest, rows: QuerySet[Any], term: str) -> tuple[QuerySet[Any], bool]:
        if is_name(term):
            return rows.filter(player_id__in=named(term.strip(), rows, "player_id")), False
        if not term.strip() and request.GET.get("hidden__exact") == "1":
            return rows, False
        try:
            return rows.filter(date=parse_daily(term.strip() or None)), False
        except RequestError as refusal:
            messages.error(request, str(refusal))
            return rows.none(), False

    @admin.action(description=_("Hide from the leaderboard"))
    def hide(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self._set_hidden(request, True, _("Hidden from the leaderboard"), _("Already hidden"))

    @admin.action(description=_("Restore to the leaderboard"))
    def restore(self, request: HttpRequest, entries: QuerySet[Entry]) -> None:
        self._set_hidden(request, False, _("Restored to the leaderboard"), _("Already on the leaderboard"))

    def _set_hidden(self, request: HttpRequest, hidden: bool, done: object, already: object) -> None:
        """Acts on the ticked game ids. The admin's queryset is ignored, because it treats them as entry ids."""
        ticked = {*map(int, request.POST.getlist(ACTION_CHECKBOX_NAME))}
        entered = Game.objects.filter(pk__in=[pk for pk in ticked if 0 < pk < 2**63], ranked=True, repeat=False)
        found = set_hidden(list(entered.values_list("pk", flat=True)), hidden)
        changed = [pk for pk in found if found[pk]]
        for pk in changed:
            self.log_change(request, Game(pk=pk), str(done))
        for level, what, count in [
            (messages.SUCCESS, done, len(changed)),
            (messages.INFO, already, len(found) - len(changed)),
            (messages.WARNING, _("Not found"), len(ticked) - len(found)),
        ]:
            if count:
                messages.add_message(request, level, f"{what}: {count}.")
