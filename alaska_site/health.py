"""What monitoring asks for."""

import secrets
import threading

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from games.errors import Refusal, unavailable
from games.live import peers
from games.models import Player
from games.players.tokens import bearer_token
from games.store.batch import SITE
from games.store.writer import writer

HEALTH_SECONDS = 2  # after which http.py answers for it
_probing = threading.Lock()


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    """Play goes on without Redis, so that is reported but is no failure."""
    # One at a time, or probes of a stuck writer would take every view thread.
    if not _probing.acquire(timeout=HEALTH_SECONDS):
        return JsonResponse(unavailable().reply(), status=503)
    try:
        # A real write, since a full disk can still be read.
        writer.run(lambda batch: Player.objects.create(pk=SITE).delete(), SITE)
    except Refusal as refusal:
        return JsonResponse(refusal.reply(), status=refusal.status)
    finally:
        _probing.release()
    return JsonResponse({"status": "ok", **({"redis": peers.is_reachable()} if settings.REDIS_URL else {})})


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    shown = bearer_token(request.headers.get("Authorization", ""))
    if not (shown and secrets.compare_digest(shown.encode(), settings.METRICS_TOKEN.encode())):
        raise Http404
    return HttpResponse(generate_latest(), content_type=CONTENT_TYPE_LATEST)
