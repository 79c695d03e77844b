import os
import warnings
from typing import Any

from a2wsgi import WSGIMiddleware
from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "alaska_site.settings")
warnings.filterwarnings("ignore", "No directory at")  # WhiteNoise looks for a folder that only `serve` makes
views: Any = get_wsgi_application()

from .urls import sockets  # noqa: E402 (models load only once Django is set up)

# Every view is synchronous. Django's own ASGI handler would start a thread and open a connection for each request.
http = WSGIMiddleware(views, workers=48, send_queue_size=256)
application = ProtocolTypeRouter({"http": http, "websocket": URLRouter(sockets)})
