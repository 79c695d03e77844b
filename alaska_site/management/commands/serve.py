import os
import socket
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from alaska_site.management.base import AlaskaCommand
from alaska_site.server import Server, exit_now
from games.common.site_name import site_name
from games.services import background
from games.store.writer import writer


class Command(AlaskaCommand):
    help = "Start the site, after creating or upgrading its database. Set ALASKA_DATA_DIR to choose the data folder."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="the address to listen on; 0.0.0.0 lets other devices connect (default: 127.0.0.1)",
        )
        parser.add_argument(
            "--port", type=int, help="the port to listen on; 0 picks a free port (default: $PORT, or 8000)"
        )

    def handle(self, host: str, port: int | None, **options: Any) -> None:
        listener = listen(host, default_port() if port is None else port)
        # Importing this migrates the database, so it waits until the port is known to be free.
        from alaska_site.asgi import application

        address = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}/"

        def ready() -> None:
            background.start()
            if host in ("0.0.0.0", "::"):
                print("Other devices can connect with this machine's name or IP address and the port below.")
            if settings.PUBLIC_ORIGIN:
                print(f"The public address is {settings.PUBLIC_ORIGIN}/")
            print(f"{site_name()} is at {address} (press Ctrl-C to stop)", flush=True)

        Server(application, listener, ready).run()
        writer.stop()
        exit_now()


def default_port() -> int:
    text = os.environ.get("PORT", "").strip() or "8000"
    if not (text.isdecimal() and int(text) <= 65535):
        raise SystemExit("PORT must be a whole number from 0 to 65535.")
    return int(text)


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family, backlog=4096, dualstack_ipv6=host == "::")
    except (OSError, OverflowError, ValueError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        raise SystemExit(f"Cannot listen on {host} port {port}: {cause}. Choose another --host or --port.") from None
    listener.setblocking(False)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
