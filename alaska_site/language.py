"""Each visitor's language: their setting's cookie, or else their browser's."""

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.views.i18n import JavaScriptCatalog


class VisitorsLanguage(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path.startswith("/admin/"):  # only what players read is translated
            translation.activate(settings.LANGUAGE_CODE)


def catalogue(request: HttpRequest, language: str) -> HttpResponse:
    """Serves the JavaScript translations. The language is in the URL, because browsers cache this for a year."""
    if language not in dict(settings.LANGUAGES):
        raise Http404
    with translation.override(language):
        return JavaScriptCatalog.as_view(packages=["alaska_site"])(request)  # type: ignore[return-value]
