"""A daily's par, which is the length of the expert's win, and the right to watch that win."""

import threading
from datetime import date

from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.days import DAILY_VARIANT, level_on
from games.common.errors import RequestError
from games.engine.deals import deal
from games.engine.history import History, pack_steps, unpack_steps
from games.engine.rules import rules_for
from games.models import Daily, Game, Source
from games.players.concessions import give_up, may_watch
from games.store.batch import SITE_LOCK, Batch
from games.store.writer import writer

from .solver_pool import expert_win

work_waiting = threading.Event()
_waiting = set[date]()


def expert_line(day: date, number: int) -> bytes:
    """The packed steps of the expert's win, or no bytes if it loses."""
    return pack_steps(expert_win(rules_for(DAILY_VARIANT, level_on(day)), number))


def schedule(day: date) -> None:
    """Asks for the par of a daily that was stored without one to be found in the background."""
    _waiting.add(day)
    work_waiting.set()


def find_waiting() -> None:
    work_waiting.clear()
    while _waiting:
        if daily := Daily.objects.filter(date=_waiting.pop(), expert_line=None).first():
            _store(daily, expert_line(daily.date, int(daily.deal)))


def _store(daily: Daily, line: bytes) -> None:
    # Staff can replace a future daily, so the deal is checked again.
    unchanged = Daily.objects.filter(date=daily.date, deal=daily.deal, expert_line=None)
    writer.run(lambda batch: unchanged.update(expert_line=line), SITE_LOCK)


def expert_game(day: date) -> Game:
    """Returns the expert's win as an unsaved game. It refuses while the day is open."""
    if day >= timezone.localdate():
        raise RequestError("illegal", _("You can watch the computer’s game when the day is over."))
    daily = Daily.objects.filter(date=day).first()
    if not daily or not daily.expert_line:
        raise RequestError("not_found", _("There is no computer game for this day."))
    game = Game(variant=DAILY_VARIANT, level=level_on(day), source=Source.DAILY, deal=daily.deal, daily=day)
    game.history = History(deal(int(daily.deal))).extend(unpack_steps(bytes(daily.expert_line)))
    game.moves, game.won_at = game.depth, timezone.now()
    return game


def concede(player_id: int, day: date) -> None:
    """Gives up a closed daily's deal in order to watch the expert, unless the player may already watch."""
    game = expert_game(day)

    def store(batch: Batch) -> None:
        batch.require(player_id)
        if not may_watch(player_id, game):
            give_up(batch, player_id, game.deal, game.variant)

    writer.run(store, player_id)
