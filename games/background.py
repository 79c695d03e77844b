"""The work that a serving process does unasked, so that the site needs no cron job."""

import threading

from django.conf import settings

from . import live, peers
from .services.pruning import keep_pruning
from .services.stock import keep_stocked


def start() -> None:
    jobs = [keep_stocked, keep_pruning, *([peers.keep_telling, live.follow_peers] if settings.REDIS_URL else [])]
    for job in jobs:
        threading.Thread(target=job, name=job.__name__, daemon=True).start()
