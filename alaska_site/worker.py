"""The service worker's script. It must be served from the root, and change with each release."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language

from .assets import release


def script(request: HttpRequest) -> HttpResponse:
    source = (settings.ASSETS_DIR / "static/bundles/worker/worker.js").read_text("utf-8")
    edition = f"{release()} {get_language()}"  # so that a change of language replaces the kept pages too
    return HttpResponse(f"const RELEASE = {json.dumps(edition)};\n{source}", content_type="text/javascript")
