from typing import Any

from django import template
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from alaska_site.assets import release
from alaska_site.metadata import address_metadata
from games.common.site_name import site_name

register = template.Library()
register.simple_tag(release)
register.simple_tag(site_name)


@register.inclusion_tag("parts/about.html", takes_context=True)
def about(context: template.Context, title: str = "", description: str = "") -> dict[str, Any]:
    """A page's title, description, canonical link, translations and link preview."""
    name, request = site_name(), context.get("request")
    usual = _("Play Alaska Solitaire for free, with winnable deals, hints and a daily challenge. No account, no ads.")
    return {
        "title": f"{title} · {name}" if title else name,
        "description": description or usual,
        "site_name": name,
        **(address_metadata(request) if request else {}),
    }


@register.simple_tag
def icon(name: str) -> str:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def court_letters() -> dict[str, str]:
    # Translators: the letters on a Jack, a Queen and a King. templates/parts/deck.svg draws B, D, J, K, Q, R and V.
    return dict(zip("JQK", pgettext("court letters", "JQK"), strict=True))
