from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from games.errors import Refusal
from games.models import Game
from games.writer import writer


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        writer.run(Game.objects.exists)
    except Refusal as refusal:
        return JsonResponse(refusal.reply(), status=refusal.status)
    return JsonResponse({"status": "ok"})
