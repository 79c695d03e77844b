from functools import cache

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join

register = template.Library()


@register.simple_tag
def preload(*folders: str) -> str:
    """Names every module at once, so the browser need not find imports one round trip at a time."""
    return format_html_join(
        "\n", '<link rel="modulepreload" href="{}">', ([static(name)] for name in _modules(folders))
    )


@cache
def _modules(folders: tuple[str, ...]) -> list[str]:
    root = settings.ASSETS_DIR / "static"
    return [f"{folder}/{path.name}" for folder in folders for path in sorted((root / folder).glob("*.js"))]


@register.simple_tag
def icon(name: str) -> str:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)
