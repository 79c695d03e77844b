"""The work that a serving process does unasked, so that the site needs no cron job."""

import threading

from .services.stock import keep_stocked


def start() -> None:
    threading.Thread(target=keep_stocked, name="stock", daemon=True).start()
