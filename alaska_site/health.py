"""What monitoring asks for."""

import secrets

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.common import cluster
from games.common.errors import RequestError, unavailable
from games.common.tokens import bearer_token
from games.models import Player
from games.store.batch import SITE_LOCK
from games.store.writer import writer

_PATIENCE_SECONDS = 2


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Play goes on without Redis, so that is reported but is no failure."""
    try:
        # This really writes, because a full disk can still be read.
        probe = writer.submit(lambda batch: Player.objects.create(pk=SITE_LOCK).delete(), SITE_LOCK)
        probe.result(_PATIENCE_SECONDS)
    except (RequestError, TimeoutError):
        return JsonResponse(unavailable().reply(), status=503)
    return JsonResponse({"status": "ok", **({"redis": cluster.is_reachable()} if settings.REDIS_URL else {})})


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    shown = bearer_token(request.headers.get("Authorization", ""))
    if not (shown and secrets.compare_digest(shown.encode(), settings.METRICS_TOKEN.encode())):
        raise Http404
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
