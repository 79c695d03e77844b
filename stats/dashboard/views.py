import csv
from datetime import timedelta
from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from games.admin import DEAL_TYPES
from games.common.errors import RequestError
from games.engine.levels import DAILIES, LEVELS
from games.models import LEVEL_LABELS, VARIANT_LABELS
from games.services import moderation
from stats.models import DayTotals
from stats.selectors.filters import Filters, parse_filters
from stats.selectors.growth import NEWCOMER_DAYS, newcomers
from stats.selectors.reports import grouped_totals_of, has_simulated, report_of, totals_of

from . import panels, verdicts
from .csv_export import rows_by_day, rows_by_level
from .fast_wins import fast_wins
from .panels import Row
from .results import ResultsTable
from .server_status import server_status
from .tuning import changes_of, difficulties_of, effective_changes

_DEFAULT_RANGE_DAYS = 30


def _read_filters(request: HttpRequest) -> tuple[Filters, QueryDict, list[str]]:
    """Returns the filters, the valid part of the query for the page's links, and a message for each invalid part.

    The messages of `parse_filters` name query parameters, which suits the API but would mean nothing to an owner.
    """
    messages_if_invalid = {
        ("from", "to"): _(
            "Those dates can’t be used, so this page shows the last 30 days. "
            "Choose a start date that comes before the end date, at most ten years earlier."
        ),
        ("variant",): _("That game doesn’t exist, so this page shows Alaska. Choose a game below."),
        ("level",): _("That level doesn’t exist, so this page shows all levels. Choose a level below."),
        ("source",): _("That deal type doesn’t exist, so this page shows all deals. Choose a deal type below."),
    }
    query, problems = QueryDict(mutable=True), []
    for names, message in messages_if_invalid.items():
        asked = {name: request.GET[name] for name in names if request.GET.get(name)}
        try:
            parse_filters(asked, _DEFAULT_RANGE_DAYS)
        except RequestError:
            problems.append(message)
        else:
            query.update(asked)
    return parse_filters(query, _DEFAULT_RANGE_DAYS), query, problems


def _subtitle(filters: Filters) -> str | None:
    """Names the filters whose controls are folded away, if any is in use."""
    labels = [LEVEL_LABELS.get(filters.level or ""), DEAL_TYPES.get(filters.source or "")]
    in_use = [str(label) for label in labels if label]
    return " · ".join([str(VARIANT_LABELS[filters.variant]), *in_use]) if in_use else None


def _today(filters: Filters) -> dict[str, Any]:
    now = timezone.localtime()
    return {"today": totals_of(filters._replace(first=now.date(), last=now.date())), "now": now, "filters": filters}


def today(request: HttpRequest) -> HttpResponse:
    return render(request, "dashboard/today.html", _today(_read_filters(request)[0]))


def dashboard(request: HttpRequest) -> HttpResponse:
    filters, query, problems = _read_filters(request)
    groups = grouped_totals_of(filters)
    report = report_of(filters, groups)
    before = totals_of(filters.previous())
    first_day = DayTotals.objects.order_by("day").values_list("day", flat=True).first()
    # If the site opened during the earlier range, that range is too short to compare with.
    comparable = first_day is not None and first_day <= filters.previous().first
    all_changes = changes_of(*VARIANT_LABELS)
    changes = [change for change in all_changes if change.made.variant == filters.variant]
    table = ResultsTable.read(filters.first, filters.last, list(VARIANT_LABELS))
    checks = list(verdicts.level_checks(filters, table, all_changes))
    returning = panels.retention(filters)
    span, periods = panels.over_time(filters, report["days"], effective_changes(changes))
    by_level = [Row(str(LEVEL_LABELS[key]), rate) for key, rate in report["levels"].items()]
    by_source = [Row(str(DEAL_TYPES[key]), rate) for key, rate in report["sources"].items()]
    spreads = [
        (_("Full minutes to win"), _("Minutes"), report["winning_minutes"]),
        (_("Moves to win"), _("Moves"), report["winning_moves"]),
        (_("Cards turned over in abandoned games"), _("Cards turned over"), report["cards_turned_when_abandoned"]),
    ]
    context = {
        **admin.site.each_context(request),
        **_today(filters),
        "title": _("Dashboard"),
        "subtitle": _subtitle(filters),
        "difficulties": difficulties_of(filters.variant, changes),
        "changes": changes,
        "most_dailies": panels.LISTED_DAILIES,
        "query": query,
        "problems": problems,
        "choices": {"variant": VARIANT_LABELS.items(), "level": LEVEL_LABELS.items(), "source": DEAL_TYPES.items()},
        "presets": [(days, str(timezone.localdate() - timedelta(days - 1))) for days in (7, 30, 90, 365)],
        "report": report,
        "in_progress": report["played"] - report["won"] - report["abandoned"],
        "before": before,
        "comparable": comparable,
        "growth": panels.growth(report["players"], before["players"] if comparable else 0),
        "players": panels.players_over_time(filters, span),
        "newcomers": newcomers(filters.first, filters.last),
        "newcomers_since": timezone.localdate() - timedelta(NEWCOMER_DAYS - 1),
        "accuracy": panels.accuracy(filters),
        "span": span,
        "last_span": filters.length % span,
        "is_new": first_day is None,
        "periods": periods,
        "breakdowns": [
            (_("By game"), _("Game"), panels.variants(filters, table)),
            (_("By level") if filters.source else _("By level, all deal types"), _("Level"), by_level),
            (_("By deal type"), _("Deal type"), by_source),
        ],
        "spreads": [(title, unit, spread) for title, unit, spread in spreads if any(spread.values())],
        "all_level_checks": checks,
        "level_checks": [check for check in checks if check.variant == filters.variant],
        "levels_summary": verdicts.summary(checks),
        "classic": panels.classic(filters, groups),
        "circles": panels.circles(filters),
        "returning": returning,
        "has_returning": any(row.rate["played"] for row in returning),
        "dailies": panels.dailies(filters),
        "deals": list(panels.deals(filters.variant)),
        "fast_wins": fast_wins(),
        "server": server_status(),
    }
    return render(request, "dashboard/dashboard.html", context, status=400 if problems else 200)


def tune(request: HttpRequest) -> HttpResponse:
    """Saves the difficulty form.

    Only changed fields are saved, as absolute values, so a stale tab or a double click does no harm.
    """
    form, variant = request.POST, request.POST.get("variant", "")
    asked = {level: form.get(level, "") for level in (*LEVELS, DAILIES) if form.get(level) != form.get(f"{level}-was")}
    known = {(difficulty.level, str(step)) for difficulty in difficulties_of(variant, []) for step in difficulty.steps}
    if not asked:  # This also happens when a login redirect has dropped the form's data.
        messages.warning(request, _("Nothing was changed. These are the current settings."))
    elif not asked.items() <= known:
        messages.error(request, _("There is no such setting. Nothing was changed."))
    else:
        for level, step in asked.items():
            moderation.tune(variant, level, int(step), request.user.get_username())
        now = [
            difficulty.setting
            for difficulty in difficulties_of(variant, changes_of(variant))
            if difficulty.level in asked
        ]
        messages.success(request, f"{_('Saved.')} {VARIANT_LABELS[variant]} · {'; '.join(now)}.")
    return redirect(f"{reverse('dashboard')}?{request.GET.urlencode()}#tuning")


def export(request: HttpRequest) -> HttpResponse:
    filters, _query, problems = _read_filters(request)
    if problems:
        return dashboard(request)
    by_day = request.GET.get("rows") == "days"
    prefix, suffix = "simulated-" if has_simulated() else "", "-totals" if by_day else ""
    name = f"{prefix}{filters.variant}-{filters.first}-to-{filters.last}{suffix}.csv"
    response = HttpResponse(content_type="text/csv", headers={"Content-Disposition": f'attachment; filename="{name}"'})
    csv.writer(response).writerows(rows_by_day(filters) if by_day else rows_by_level(filters))
    return response
