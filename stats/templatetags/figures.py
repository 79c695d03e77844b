from django import template
from django.utils.formats import get_format, number_format
from django.utils.html import format_html
from django.utils.translation import gettext as _

from stats.selectors.reports import SMALL_SAMPLE, Rate, has_simulated

register = template.Library()
register.simple_tag(has_simulated)
NOTHING = "–"


@register.filter
def duration(seconds: float | None) -> str:
    """Formats seconds as 4:07 or 1:04:07."""
    if seconds is None:
        return NOTHING
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


@register.filter
def percent(rate: float | None, places: int = 0) -> str:
    if rate is None:
        return NOTHING
    # The small addition rounds a half up, as the browser does where it shows the same figure.
    return _("%(share)s%%") % {"share": number_format(f"{100 * rate + 1e-9:.{places}f}")}


@register.filter
def number(value: float | None) -> str:
    text = NOTHING if value is None else f"{value:,.0f}"
    return text.replace(",", get_format("THOUSAND_SEPARATOR")) if "," in text else text


@register.filter
def is_small(rate: Rate) -> bool:
    return rate["played"] < SMALL_SAMPLE


@register.filter
def likely_range(rate: Rate) -> str:
    """Puts the rate's 95% interval into words, for a tooltip."""
    return f"Likely range: {rate['low']:.1%}–{rate['high']:.1%}" if rate["played"] else ""


@register.filter
def cells(rate: Rate) -> str:
    """Renders a rate as three table cells, with the values that charts read.

    In a long table, a filter is much faster than an included template.
    """
    return format_html(
        '<td data-value="{}">{}</td><td data-value="{}">{}</td><td class="{}" title="{}">{}</td>',
        *(rate["played"], number(rate["played"]), rate["won"], number(rate["won"])),
        *("rate few" if is_small(rate) else "rate", likely_range(rate), percent(rate["win_rate"], 1)),
    )


@register.filter
def change(now: float | None, before: float | None) -> str:
    return f"{now / before - 1:+.0%}".replace("-", "−") if before and now is not None else ""
