"""The work that a serving process does unasked, so that the site needs no cron job."""

import threading

from django.conf import settings

from games.live import peers, topics

from .clean_up import keep_clean
from .stock import keep_stocked


def start() -> None:
    jobs = [keep_stocked, keep_clean, *([peers.keep_telling, topics.follow_peers] if settings.REDIS_URL else [])]
    for job in jobs:
        threading.Thread(target=job, name=job.__name__, daemon=True).start()
