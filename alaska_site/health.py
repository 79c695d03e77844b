"""What monitoring asks for."""

import secrets

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.errors import Refusal
from games.models import Player
from games.players.tokens import bearer_token
from games.store.batch import SITE
from games.store.writer import writer


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        # A real write, since a full disk can still be read.
        writer.run(lambda batch: Player.objects.create(pk=SITE).delete(), SITE)
    except Refusal as refusal:
        return JsonResponse(refusal.reply(), status=refusal.status)
    return JsonResponse({"status": "ok"})


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    shown = bearer_token(request.headers.get("Authorization", ""))
    if not (shown and secrets.compare_digest(shown.encode(), settings.METRICS_TOKEN.encode())):
        raise Http404
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
