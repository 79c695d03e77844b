from typing import Any

from django import template

register = template.Library()


@register.inclusion_tag("parts/diagram.html")
def diagram(*tables: str, says: str) -> dict[str, Any]:
    """Small tables, before and after. Columns are split by "|"; "#" is a face-down card, and "9D*" is lit."""
    return {
        "says": says,
        "tables": [[[_card(name) for name in column.split()] for column in table.split("|")] for table in tables],
    }


def _card(name: str) -> dict[str, Any]:
    return {} if name == "#" else {"rank": name[0].replace("T", "10"), "suit": name[1], "lit": name.endswith("*")}
