"""The work that a serving process does unasked, so that the site needs no cron job."""

import logging
import threading
import time
from collections.abc import Callable
from functools import cache, partial

from django.conf import settings
from django.db import connection

from games.common import cluster
from games.sockets import topics

from . import stock
from .clean_up import clean_up
from .daily import make_ahead

logger = logging.getLogger(__name__)


@cache
def start() -> None:
    """Once, however often it is called."""
    chores: dict[str, Callable[[], None]] = {
        "stock": partial(_repeat, stock.fill, stock.taken.wait),
        "dailies": partial(_repeat, make_ahead, partial(time.sleep, 600)),
        "clean-up": partial(_repeat, clean_up, partial(time.sleep, 3600)),
    }
    if settings.REDIS_URL:
        chores |= {"tell-peers": cluster.publish_forever, "hear-peers": topics.listen_to_other_processes}
    for name, chore in chores.items():
        threading.Thread(target=chore, name=name, daemon=True).start()


def _repeat(chore: Callable[[], None], wait: Callable[[], object]) -> None:
    while True:
        try:
            chore()
        except Exception as error:
            logger.error("Could not see to the %s: %s", threading.current_thread().name, error)
        finally:
            connection.close()
        wait()
