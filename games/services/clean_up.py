"""Removes what nobody will come back for. None of it counts in any figure."""

from datetime import timedelta
from functools import partial
from typing import Any

from django.contrib.sessions.models import Session
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.common.tokens import COOKIE_LIFETIME
from games.models import Code, Game, Player
from games.store.batch import SITE_LOCK, Batch
from games.store.writer import writer

KEPT_FOR = timedelta(days=30)
_AT_ONCE = 200  # so that players' moves do not wait


def clean_up() -> None:
    now = timezone.now()
    _remove(Game.objects.filter(day=None, acted_at__lt=now - KEPT_FOR), "player_id")
    without_games = Player.objects.filter(~Exists(Game.objects.filter(player=OuterRef("pk"))), memberships=None)
    # A device that holds deals in reserve may bring them for as long as its cookie lasts.
    _remove(without_games.filter(created_at__lt=now - KEPT_FOR).exclude(reserved_at__gte=now - COOKIE_LIFETIME), "pk")
    # For a day, a spent link still tells the device that used it that its games have come.
    _remove(Code.objects.filter(expires_at__lt=now - timedelta(days=1)), "player_id")
    writer.run(lambda batch: Session.objects.filter(expire_date__lt=now).delete(), SITE_LOCK)


def _remove(rows: QuerySet[Any], owner: str) -> None:
    found = list(rows.values_list("pk", owner))
    for start in range(0, len(found), _AT_ONCE):
        keys, owners = zip(*found[start : start + _AT_ONCE], strict=True)
        # The job looks again, with the owners locked, since a row may have come into use meanwhile.
        writer.run(partial(_delete, rows.filter(pk__in=keys).filter(**{f"{owner}__in": owners})), *owners)


def _delete(rows: QuerySet[Any], batch: Batch) -> None:
    if rows.model is Game:
        batch.delete(batch.load(list(rows.values_list("pk", flat=True))))
    else:
        rows.delete()
