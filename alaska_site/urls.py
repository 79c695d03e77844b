from django.contrib import admin
from django.urls import include, path, re_path
from django.views.i18n import JavaScriptCatalog
from drf_spectacular.views import SpectacularJSONAPIView

from games.api.errors import no_such_endpoint
from games.consumers import GameSocket
from games.sockets import Socket
from stats.consumers import DailySocket

from . import health

urlpatterns = [
    path("", include("games.urls")),
    path("", include("stats.urls")),
    path("admin/", admin.site.urls),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
    path("messages.js", JavaScriptCatalog.as_view(packages=["games"]), name="messages"),
    path("api/schema/", SpectacularJSONAPIView.as_view()),
    re_path(r"^api/", no_such_endpoint),
]

sockets = [
    path("ws/games/<game_id>/", GameSocket.as_asgi()),
    path("ws/daily/", DailySocket.as_asgi()),
    path("ws/daily/<date>/", DailySocket.as_asgi()),
    re_path("", Socket.as_asgi()),
]
