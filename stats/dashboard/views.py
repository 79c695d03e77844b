import csv
from datetime import timedelta
from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.errors import Refusal
from games.models import LEVEL_LABELS, VARIANT_LABELS, Source
from stats.filters import Filters, parse_filters
from stats.models import ENOUGH_GAMES
from stats.reports import cells_of, has_simulated, report_of, totals_of

from . import panels
from .panels import Row

_USUAL_LENGTH = 30


def _filters(request: HttpRequest) -> tuple[Filters, str]:
    """The filters asked for; or the usual ones, and what was wrong."""
    try:
        return parse_filters(request.GET, _USUAL_LENGTH), ""
    except Refusal as refusal:
        return parse_filters({}, _USUAL_LENGTH), str(refusal)


def _today(filters: Filters) -> dict[str, Any]:
    now = timezone.localtime()
    return {"today": totals_of(filters._replace(first=now.date(), last=now.date())), "now": now}


def today(request: HttpRequest) -> HttpResponse:
    return render(request, "dashboard/today.html", _today(_filters(request)[0]))


def dashboard(request: HttpRequest) -> HttpResponse:
    filters, problem = _filters(request)
    cells = cells_of(filters)
    report = report_of(filters, cells)
    span, stretches = panels.over_time(filters, report["days"])
    assistance = {"unassisted": _("Unassisted"), "assisted": _("Assisted")}
    context = {
        **admin.site.each_context(request),
        **_today(filters),
        "title": _("Dashboard"),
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
            (_("By assistance"), [Row(assistance[key], rate) for key, rate in report["assistance"].items()]),
        ],
        "spreads": [
            (_("Time of wins"), _("Minutes"), report["winning_minutes"]),
            (_("Length of wins"), _("Moves"), report["winning_moves"]),
            (_("How far abandoned games got"), _("Cards turned"), report["cards_turned_when_abandoned"]),
        ],
        "promises": list(panels.promises(filters, cells)),
        "classic": panels.classic(filters, cells),
        "circles": panels.circles(filters),
        "returning": panels.returning(filters),
        "dailies": panels.dailies(filters),
        "deals": list(panels.deals(filters.variant)),
        "enough": ENOUGH_GAMES,
    }
    return render(request, "dashboard/dashboard.html", context, status=400 if problem else 200)


def export(request: HttpRequest) -> HttpResponse:
    filters, problem = _filters(request)
    if problem:
        return HttpResponse(problem, content_type="text/plain; charset=utf-8", status=400)
    name = f"{'simulated-' if has_simulated() else ''}{filters.variant}-{filters.first}-to-{filters.last}.csv"
    response = HttpResponse(content_type="text/csv", headers={"Content-Disposition": f'attachment; filename="{name}"'})
    csv.writer(response).writerows(panels.spreadsheet(filters))
    return response
