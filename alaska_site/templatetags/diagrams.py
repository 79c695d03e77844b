from typing import Any

from django import template

from .site import court_letters

register = template.Library()


@register.inclusion_tag("parts/diagram.html")
def diagram(*tables: str, says: str) -> dict[str, Any]:
    """Small tables, before and after. Columns are split by "|"; "#" is a face-down card, and "9D*" is lit."""
    return {
        "says": says,
        "tables": [[[_card(name) for name in column.split()] for column in table.split("|")] for table in tables],
    }


def _card(name: str) -> dict[str, Any]:
    shown = {"T": "10", **court_letters()}
    return {} if name == "#" else {"rank": shown.get(name[0], name[0]), "suit": name[1], "lit": name.endswith("*")}
