"""The logo and pages that the site's owner supplies as files. They are read once, when the server starts."""

import hashlib
import mimetypes
import os
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import path
from django.utils.safestring import mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import cache_control
from markdown_it import MarkdownIt

from games.common.response_cache import cache_response
from games.common.site_name import site_name

PAGES = {"about": _("About"), "terms": _("Terms"), "imprint": _("Imprint")}
LARGEST_FILE = 500_000  # bytes
_LOGOS = ("logo.png", "logo.webp", "logo.jpg", "logo.jpeg")
# HTML in a file is shown as text, and images are off because pages load nothing from other hosts.
_MARKDOWN = MarkdownIt("commonmark", {"html": False, "breaks": True}).disable("image")


class OwnerFiles(NamedTuple):
    logo: tuple[str, bytes] | None  # Its content type and its bytes.
    pages: dict[str, str]  # HTML, by the file's name without its suffix, such as "about" or "about.de".
    digest: str


@cache
def owner_files() -> OwnerFiles:
    """Stops the command, with a line that says why, if a file cannot be used."""
    if os.environ.get("ALASKA_SITE_DIR") and not settings.OWNER_FILES.is_dir():
        raise SystemExit(f"ALASKA_SITE_DIR is {settings.OWNER_FILES}, which is not a folder.")
    found = {each.name.lower(): each for each in sorted(settings.OWNER_FILES.glob("[!.]*"))}
    logo = next((found[name] for name in _LOGOS if name in found), None)
    if "logo.svg" in found and not logo:
        raise SystemExit(f"{found['logo.svg']} cannot be used, because SVG can contain scripts. Save it as logo.png.")
    stems = [f"{page}{suffix}" for page in PAGES for suffix in ("", *(f".{code}" for code, _ in settings.LANGUAGES))]
    texts = {stem: found[name] for stem in stems for name in (f"{stem}.txt", f"{stem}.md") if name in found}
    for file in sorted({*found.values()} - {logo, *texts.values()}):
        print(f"{file} is not used. Use the name logo.png, about.md, terms.md or imprint.md (about.de.md for German).")
    image = (mimetypes.guess_type(logo)[0] or "", _read(logo)) if logo else None
    pages = {stem: _MARKDOWN.render(_read_text(file)) for stem, file in texts.items()}
    return OwnerFiles(image, pages, hashlib.sha256(repr((image, pages)).encode()).hexdigest()[:12])


def _read(file: Path) -> bytes:
    try:
        if file.stat().st_size > LARGEST_FILE:
            raise SystemExit(f"{file} is too large. The limit is {LARGEST_FILE // 1000} KB.")
        return file.read_bytes()
    except OSError as error:
        raise SystemExit(f"Cannot read {file}: {error.strerror}.") from None


def _read_text(file: Path) -> str:
    try:
        return _read(file).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise SystemExit(f"Cannot read {file}: save it as plain text in UTF-8.") from None


def page_html(name: str) -> str | None:
    """Prefers the reader's language, then the file with no language, and then any other."""
    pages = owner_files().pages
    stems = [f"{name}.{get_language()}", name, *(f"{name}.{code}" for code, _ in settings.LANGUAGES)]
    return next((pages[stem] for stem in stems if stem in pages), None)


def logo_url() -> str | None:
    return f"/site/logo/{owner_files().digest}" if owner_files().logo else None


def page(request: HttpRequest, name: str) -> HttpResponse:
    if (html := page_html(name)) is None:
        raise Http404
    return render(request, "owner_page.html", {"title": PAGES[name], "html": mark_safe(html)})


@cache_control(public=True, max_age=365 * 24 * 3600)  # The URL changes with the file.
def logo(request: HttpRequest, digest: str) -> HttpResponse:
    if not (found := owner_files().logo):
        raise Http404
    return HttpResponse(found[1], content_type=found[0])


def manifest(request: HttpRequest) -> JsonResponse:
    """Tells a phone how to show the site on its home screen."""
    icons = [{"src": static(f"img/icon-{size}.png"), "sizes": f"{size}x{size}"} for size in (192, 512)]
    details = {
        "name": site_name(),
        "short_name": settings.SITE_NAME or "Alaska",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#0c4630",
        "theme_color": "#0a3524",
        "icons": [{"src": url, "sizes": "any"}] if (url := logo_url()) else icons,
    }
    return JsonResponse(details, content_type="application/manifest+json")


urlpatterns = [
    *(path(f"{name}/", cache_response(page), {"name": name}) for name in PAGES),
    path("site/logo/<digest>", logo),
    path("site/app.webmanifest", cache_response(manifest)),
]
