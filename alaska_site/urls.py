from django.contrib import admin
from django.urls import include, path, re_path
from django.views.decorators.cache import cache_control, never_cache

from games.api.errors import bad_request, no_such_endpoint, server_error
from games.api.schema import schema_view
from games.live.circle_socket import CircleSocket
from games.live.game_socket import GameSocket
from games.live.sockets import TopicSocket
from games.reuse import reused
from stats.daily_socket import DailySocket

from . import health, language, public, worker

_for_a_year = cache_control(public=True, max_age=365 * 24 * 3600)  # pages ask for it by release

urlpatterns = [
    path("", include("games.urls")),
    path("", include("stats.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
    path("worker.js", never_cache(reused(worker.script))),
    path("messages/<language>.js", _for_a_year(reused(language.catalogue)), name="messages"),
    path("privacy/", reused(public.privacy)),
    path("robots.txt", public.robots),
    path("sitemap.xml", public.sitemap),
    path("api/schema/", reused(schema_view)),
    re_path(r"^api/", no_such_endpoint),
]
handler400, handler500 = bad_request, server_error

sockets = [
    path("ws/games/<game_id>/", GameSocket.as_asgi()),
    path("ws/circles/<circle_id>/", CircleSocket.as_asgi()),
    path("ws/daily/", DailySocket.as_asgi()),
    path("ws/daily/<date>/", DailySocket.as_asgi()),
    re_path("", TopicSocket.as_asgi()),
]
