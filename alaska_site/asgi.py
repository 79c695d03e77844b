import os
import warnings

from channels.routing import ProtocolTypeRouter, URLRouter
from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "alaska_site.settings")
# WhiteNoise reads files synchronously, which suits files this small; and it looks for a folder that only `serve` makes.
warnings.filterwarnings("ignore", "StreamingHttpResponse must consume synchronous iterators|No directory at")
http = get_asgi_application()

from .urls import sockets  # noqa: E402 (models load only once Django is set up)

application = ProtocolTypeRouter({"http": http, "websocket": URLRouter(sockets)})
