import socket
from argparse import ArgumentParser
from typing import Any

from daphne.endpoints import build_endpoint_description_strings
from daphne.server import Server
from django.conf import settings
from django.contrib.auth.models import User
from django.core.management import BaseCommand
from django.db import connection
from filelock import FileLock

from alaska_site.assets import collect_static
from alaska_site.console import prepare_database
from games import background


class Command(BaseCommand):
    help = "Prepares the database and static files, then serves the site."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in (default: 127.0.0.1)")
        parser.add_argument("--port", default=8000, type=int, help="0 picks a free one (default: 8000)")

    def handle(self, host: str, port: int, **options: Any) -> None:
        listener = listen(host, port)
        prepare()
        from alaska_site.asgi import application  # WhiteNoise lists the static files as it loads

        background.start()
        address = f"[{host}]" if ":" in host else host
        ready = f"Alaska Solitaire is at http://{address}:{listener.getsockname()[1]}/ (Ctrl-C stops it)"
        Server(
            application,
            endpoints=build_endpoint_description_strings(file_descriptor=listener.detach()),
            ready_callable=lambda: print(ready, flush=True),
        ).run()


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), backlog=4096)
    except (OSError, OverflowError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SystemExit(f"Cannot listen on {host} port {port}: {cause}. Choose another --host or --port.") from None
    listener.setblocking(False)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def prepare() -> None:
    prepare_database()
    with FileLock(settings.DATA_DIR / "start.lock"):
        collect_static()
    if not User.objects.filter(is_staff=True).exists():
        print("To see the dashboard at /admin/dashboard/, make a staff user with: alaska createsuperuser")
    connection.close()
