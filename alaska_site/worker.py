"""What the service worker needs from the server: its script, and a header by which it recognises this site."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import get_language

from .assets import release

# A sign-in proxy's page, or another project on the same port, can answer 200 too, but does not send this.
SITE_HEADER = ("Alaska-Site", "1")


class SiteHeader(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.setdefault(*SITE_HEADER)
        return response


def script(request: HttpRequest) -> HttpResponse:
    """The script must be served from the root, and change with each release."""
    source = (settings.ASSETS_DIR / "static/bundles/worker/worker.js").read_text("utf-8")
    edition = f"{release()} {get_language()}"  # so that a change of language replaces the kept pages too
    return HttpResponse(f"const RELEASE = {json.dumps(edition)};\n{source}", content_type="text/javascript")
