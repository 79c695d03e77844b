"""Simulated players, who come and go over some weeks and play through the same path as real ones."""

import random
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from functools import partial

from django.utils import timezone

from games.common.days import DAILY_VARIANT, closes_at, level_on
from games.engine.deals import deal, random_number
from games.engine.levels import LEVELS
from games.engine.moves import Move
from games.engine.rules import ALASKA, VARIANTS, rules_for
from games.engine.solver.model_player import play_once
from games.engine.solver.solve import solve
from games.engine.solver.state import rule_table, state_of
from games.inputs.actions import Action
from games.inputs.new_game import GameRequest
from games.models import Kind, Player
from games.selectors.games import daily_game
from games.services import daily, play, stock
from games.services.deal import create_game
from games.store.batch import Batch
from games.store.writer import writer

_DEALS_PER_LEVEL = 25  # grading is slow, so graded deals are used again
_SHARE_OF_DAILIES, _SHARE_ASSISTED, _SHARE_NEW = 0.2, 0.12, 0.15


class Simulation:
    def __init__(self) -> None:
        self.random = random.Random(0)
        self.players: list[int] = []
        self.deals: dict[tuple[str, str, int], int] = {}

    def run(self, games: int, days: int) -> Iterator[None]:
        """Yields after each game. The site grows busier as the days go by."""
        end = timezone.now() - timedelta(minutes=30)  # so that no move is in the future
        span = end - min(closes_at(timezone.localdate() - timedelta(days=days)), end)
        for moment in sorted(end - span * (1 - self.random.random() ** 0.75) for _ in range(games)):
            player_id = self._player(moment)
            order, number = self._order(player_id, timezone.localdate(moment))
            writer.run(partial(_store, player_id, order, number, moment, *self._play(order, number)), player_id)
            yield

    def _player(self, moment: datetime) -> int:
        if self.players and self.random.random() > _SHARE_NEW:
            return self.players[-1 - int(len(self.players) * self.random.random() ** 3)]  # newcomers are keener
        self.players.append(writer.run(lambda batch: Player.objects.create(simulated=True, created_at=moment)).pk)
        return self.players[-1]

    def _order(self, player_id: int, day: date) -> tuple[GameRequest, int]:
        if self.random.random() < _SHARE_OF_DAILIES and not daily_game(player_id, day):
            return GameRequest(DAILY_VARIANT, level_on(day), daily=day), int(daily.daily_for(day).deal)
        variant = ALASKA if self.random.random() < 0.75 else self.random.choice(list(VARIANTS))
        (level,) = self.random.choices(list(LEVELS), weights=(2, 4, 1, 3))
        if not LEVELS[level].bands:
            return GameRequest(variant, level), random_number(stock.DEALT_DIGITS)
        key = (variant, level, self.random.randrange(_DEALS_PER_LEVEL))
        self.deals[key] = self.deals.get(key) or stock.make(variant, level)
        return GameRequest(variant, level), self.deals[key]

    def _play(self, order: GameRequest, number: int) -> tuple[list[Action], bool]:
        """A game's actions, and whether the solver helped."""
        rules, position = rules_for(order.variant, order.level), deal(number)
        helped = solve(rules, position, 20_000).line if self.random.random() < _SHARE_ASSISTED else []
        alone = play_once(rule_table(rules), state_of(position), self.random.getrandbits(31)).tolist()
        moves = [step.move for step in helped] or [Move(*divmod(move, 64)) for move in alone]
        pace = self.random.randint(3_000, 14_000)
        return [
            Action("simulated", version, Kind.MOVE, (move,), active_ms=self.random.randint(500, pace))
            for version, move in enumerate(moves)
        ], bool(helped)


def _store(
    player_id: int,
    order: GameRequest,
    number: int,
    moment: datetime,
    actions: list[Action],
    assisted: bool,
    batch: Batch,
) -> None:
    game = create_game(batch, player_id, order, number)
    game.assisted, game.dealt_at = assisted, moment
    for action in actions:
        moment += timedelta(milliseconds=action.active_ms or 0)
        if not game.won_at:
            play.apply(batch, game, action, moment)
