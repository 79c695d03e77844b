import csv
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.errors import Refusal
from games.models import LEVEL_LABELS, VARIANT_LABELS, Source
from games.services import moderation
from stats.filters import Filters, parse_filters
from stats.models import ENOUGH_GAMES
from stats.reports import cells_of, has_simulated, report_of, totals_of

from . import panels
from .panels import Row
from .tuning import Change, changes_of, dials_of

_USUAL_LENGTH = 30


def _filters(request: HttpRequest) -> tuple[Filters, str]:
    """The filters asked for; or those of them that are sound, and what was wrong."""
    try:
        return parse_filters(request.GET, _USUAL_LENGTH), ""
    except Refusal as refusal:
        problem = str(refusal)
    sound: dict[str, str] = {}
    for names in (["from", "to"], ["variant"], ["level"], ["source"]):
        asked = {name: request.GET.get(name, "") for name in names}
        with suppress(Refusal):
            parse_filters(asked, _USUAL_LENGTH)
            sound |= asked
    return parse_filters(sound, _USUAL_LENGTH), problem


def _selection(filters: Filters) -> str:
    level = LEVEL_LABELS[filters.level] if filters.level else _("all levels")
    source = Source(filters.source).label if filters.source else _("all sources")
    return f"{VARIANT_LABELS[filters.variant]} · {level} · {source}"


def _today(filters: Filters) -> dict[str, Any]:
    now = timezone.localtime()
    return {"today": totals_of(filters._replace(first=now.date(), last=now.date())), "now": now}


def today(request: HttpRequest) -> HttpResponse:
    return render(request, "dashboard/today.html", _today(_filters(request)[0]))


def dashboard(request: HttpRequest) -> HttpResponse:
    filters, problem = _filters(request)
    cells = cells_of(filters)
    report = report_of(filters, cells)
    changes = changes_of(filters.variant)
    dials = dials_of(filters.variant, changes)
    span, stretches = panels.over_time(filters, report["days"], changes)
    by_help = [Row(_("Without help"), report["won_without_help"]), Row(_("With help"), report["won_with_help"])]
    context = {
        **admin.site.each_context(request),
        **_today(filters),
        "title": _("Dashboard"),
        "subtitle": _selection(filters),
        "dials": dials,
        "changes": changes,
        "most_dailies": panels.LISTED_DAILIES,
        "filters": filters,
        "problem": problem,
        "choices": {"variant": VARIANT_LABELS.items(), "level": LEVEL_LABELS.items(), "source": Source.choices},
        "presets": [(days, str(timezone.localdate() - timedelta(days - 1))) for days in (7, 30, 90, 365)],
        "report": report,
        "before": totals_of(filters.previous()),
        "span": span,
        "stretches": stretches,
        "breakdowns": [
            (_("Win rate by level"), [Row(str(LEVEL_LABELS[key]), rate) for key, rate in report["levels"].items()]),
            (_("By source"), [Row(str(Source(key).label), rate) for key, rate in report["sources"].items()]),
            (_("Wins by assistance, of all games"), by_help),
        ],
        "spreads": [
            (_("Time of wins"), _("Minutes"), report["winning_minutes"]),
            (_("Length of wins"), _("Moves"), report["winning_moves"]),
            (_("How far abandoned games got"), _("Cards turned"), report["cards_turned_when_abandoned"]),
        ],
        "promises": list(panels.promises(filters, cells, dials)),
        "classic": panels.classic(filters, cells),
        "circles": panels.circles(filters),
        "returning": panels.returning(filters),
        "dailies": panels.dailies(filters),
        "deals": list(panels.deals(filters.variant)),
        "enough": ENOUGH_GAMES,
    }
    return render(request, "dashboard/dashboard.html", context, status=400 if problem else 200)


@require_POST
def tune(request: HttpRequest) -> HttpResponse:
    """A step is named outright, so that a double click or a second tab cannot move it twice."""
    variant, level, step = (request.POST.get(name, "") for name in ("variant", "level", "step"))
    if not any(dial.level == level and step in map(str, dial.bands) for dial in dials_of(variant, [])):
        messages.error(request, _("There is no such setting. Nothing was changed."))
    elif made := moderation.tune(variant, level, int(step), request.user.get_username()):
        messages.success(request, _("%(change)s, from %(day)s.") % {"change": Change(made).label, "day": made.since})
    else:
        messages.info(request, _("It was already set so. Nothing was changed."))
    return redirect(f"{reverse('dashboard')}?{request.GET.urlencode()}")


def export(request: HttpRequest) -> HttpResponse:
    filters, problem = _filters(request)
    if problem:
        return dashboard(request)
    name = f"{'simulated-' if has_simulated() else ''}{filters.variant}-{filters.first}-to-{filters.last}.csv"
    response = HttpResponse(content_type="text/csv", headers={"Content-Disposition": f'attachment; filename="{name}"'})
    csv.writer(response).writerows(panels.spreadsheet(filters))
    return response
