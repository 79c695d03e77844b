"""Removes what nobody will come back for. None of it counts in any figure."""

import logging
import time
from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.models import Code, Game, Player
from games.writer import writer

KEPT_FOR = timedelta(days=30)
_EVERY_SECONDS = 3600
_AT_ONCE = 200  # so that players' moves do not wait

logger = logging.getLogger(__name__)


def prune() -> None:
    now = timezone.now()
    for rows in (
        Game.objects.filter(day=None, acted_at__lt=now - KEPT_FOR),
        Player.objects.filter(~Exists(Game.objects.filter(player=OuterRef("pk"))), created_at__lt=now - KEPT_FOR),
        Code.objects.filter(expires_at__lt=now),
        Session.objects.filter(expire_date__lt=now),
    ):
        keys = list(rows.values_list("pk", flat=True))
        for start in range(0, len(keys), _AT_ONCE):
            writer.run(partial(_delete, rows, keys[start : start + _AT_ONCE]))


def _delete(rows: QuerySet[Any], keys: list[Any]) -> None:
    """Locks them and then looks again, since one may have come into use meanwhile."""
    locked = list(rows.model.objects.filter(pk__in=keys).select_for_update().values_list("pk", flat=True))
    rows.filter(pk__in=locked).delete()


def keep_pruning() -> None:
    """Runs for ever, on a thread of its own."""
    while True:
        try:
            prune()
        except Exception as error:
            logger.error("Could not prune: %s", error)
        finally:
            connection.close()
        time.sleep(_EVERY_SECONDS)
