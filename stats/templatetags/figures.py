from datetime import date

from django import template

register = template.Library()
NOTHING = "–"


@register.filter
def duration(seconds: float | None) -> str:
    """4:07, or 1:04:07."""
    if seconds is None:
        return NOTHING
    minutes, rest = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"


@register.filter
def percent(rate: float | None, places: int = 0) -> str:
    return NOTHING if rate is None else f"{rate:.{places}%}"


@register.filter
def number(value: float | None) -> str:
    return NOTHING if value is None else f"{value:,.0f}"


@register.filter
def as_date(text: str) -> date:
    return date.fromisoformat(text)
