"""What the site should say about each player. It shares only the engine with the site."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from games.engine.deals import deal
from games.engine.history import History
from games.engine.rules import rules_for
from games.engine.view import visible

LEVELS = ("easy", "normal", "hard", "classic")
LONGEST_GAP_MS = 5 * 60 * 1000
SHORTEST_MS_PER_MOVE = 200
DAY = timedelta(days=1)


@dataclass(eq=False)
class Game:
    id: int
    number: int
    variant: str
    level: str
    daily: date | None
    dealt_at: datetime
    history: History = field(init=False)
    version: int = 0
    moves: int = 0
    undos: int = 0
    hints: int = 0
    milliseconds: int = 0
    assisted: bool = False
    started_at: datetime | None = None
    acted_at: datetime | None = None

    def __post_init__(self):
        self.history, self.acted_at = History(deal(self.number)), self.dealt_at

    @property
    def rules(self):
        return rules_for(self.variant, self.level)

    @property
    def table(self):
        return visible(self.rules, self.history.position)

    @property
    def won(self):
        return self.history.position.won

    @property
    def deal(self):
        """Games share a result if they have the same number, variant and rule for spaces."""
        return self.number, self.variant, self.level == "easy"

    def accept(self, kind, history, now, active_ms):
        """Notes an action that led to this history."""
        if self.started_at:
            since_the_deal = (now - self.dealt_at) // timedelta(milliseconds=1)
            self.milliseconds = min(self.milliseconds + min(active_ms, LONGEST_GAP_MS), since_the_deal)
        elif kind == "move":
            self.started_at = now
        self.moves += max(0, history.depth - self.history.depth)
        if kind == "undo":
            self.undos += self.history.depth - history.depth
        self.history, self.acted_at = history, now
        self.version += 1


@dataclass(eq=False)
class Result:
    """A player's one result for a deal. `shown` is the first game won or, until there is one, the last turned to."""

    shown: Game
    games: list = field(default_factory=list)
    moves: int = 0
    milliseconds: int = 0
    helped_at: datetime | None = None

    @property
    def won(self):
        return self.shown.won

    @property
    def first(self):
        return min((game for game in self.games if game.started_at), key=lambda game: game.started_at, default=None)

    @property
    def assisted(self):
        return self.helped_at is not None

    @property
    def daily(self):
        return next((game.daily for game in self.games if game.daily), None)

    @property
    def begun_on_its_day(self):
        return self.first is not None and self.first.started_at.date() == self.daily

    @property
    def ranked(self):
        return self.won and self.shown.acted_at.date() == self.shown.daily

    @property
    def late(self):
        return self.won and self.daily is not None and not self.ranked

    @property
    def score(self):
        return self.assisted, self.moves, self.milliseconds

    @property
    def is_humanly_possible(self):
        return self.milliseconds >= self.moves * SHORTEST_MS_PER_MOVE

    def note_help(self, moment):
        if moment and not (self.won and moment > self.shown.acted_at):
            self.helped_at, self.shown.assisted = min(moment, self.helped_at or moment), True

    def joined_with(self, other):
        """The first win stands. With no win, the game played last goes on."""
        if wins := [result for result in (self, other) if result.won]:
            kept = min(wins, key=lambda result: result.shown.acted_at)
        else:
            kept = max(self, other, key=lambda result: (result.shown.started_at is not None, result.shown.acted_at))
        dropped = other if kept is self else self
        if not kept.won or dropped.shown.acted_at <= kept.shown.acted_at:
            kept.moves += dropped.moves
            kept.milliseconds += dropped.milliseconds
        kept.games += dropped.games
        kept.note_help(dropped.helped_at)
        return kept


@dataclass
class Bests:
    """What a player has achieved in one variant, at one level or at all of them."""

    run: int = 0
    longest_run: int = 0
    wins: list = field(default_factory=list)  # Each is a result's score as it was at the win.


@dataclass(eq=False)
class Player:
    devices: list
    current: Game | None = None
    results: dict = field(default_factory=dict)
    bests: dict = field(default_factory=lambda: defaultdict(Bests))  # The key is (variant, level or None for all).
    days_won: set = field(default_factory=set)
    given_up: list = field(default_factory=list)  # Each is ((number, variant), moment).

    @property
    def games(self):
        return [game for result in self.results.values() for game in result.games]

    def result_of(self, game):
        return self.results[game.deal]

    def daily_result(self, day):
        return next((result for result in self.results.values() if result.daily == day), None)

    def add(self, game):
        self.results.setdefault(game.deal, Result(game)).games.append(game)
        if self.has_given_up(game):
            self.note_help(game, game.dealt_at)
        self._end_run_if_leaving_for(game, is_new=True)
        self.turn_to(game)

    def turn_to(self, game):
        self.current, result = game, self.result_of(game)
        game.assisted |= result.assisted
        if not result.won:
            result.shown = game

    def _end_run_if_leaving_for(self, game, is_new=False):
        others = [each for each in self.games if each.variant == game.variant and not each.daily and each is not game]
        left = max(others, key=lambda each: each.acted_at, default=None)
        if game.daily or not left or left.deal == game.deal or not (is_new or left.acted_at >= game.dealt_at):
            return
        result = self.result_of(left)
        if result.shown is left and result.first and not result.won:
            for level in (None, result.first.level):
                self.bests[game.variant, level].run = 0

    def accept(self, game, kind, history, now, active_ms):
        if game is not self.current:
            if not game.started_at:
                self._end_run_if_leaving_for(game)
            self.turn_to(game)
        result = self.result_of(game)
        was_won, moves, milliseconds = result.won, game.moves, game.milliseconds
        game.accept(kind, history, now, active_ms)
        if not was_won:
            result.moves += game.moves - moves
            result.milliseconds += game.milliseconds - milliseconds
            if result.won:
                self._note_win(result, now)

    def _note_win(self, result, now):
        for level in (None, result.first.level):
            bests = self.bests[result.shown.variant, level]
            bests.run += 1
            bests.longest_run = max(bests.longest_run, bests.run)
            bests.wins.append(result.score)
        if result.begun_on_its_day and now.date() <= result.daily + DAY:
            self.days_won.add(result.daily)

    def note_help(self, game, now):
        game.assisted = True
        self.result_of(game).note_help(now)

    def has_given_up(self, game):
        return any(cards == game.deal[:2] for cards, _moment in self.given_up)

    def give_up(self, game, now):
        self.given_up.append((game.deal[:2], now))
        self._mark_deals_given_up()

    def _mark_deals_given_up(self):
        for cards, moment in self.given_up:
            for key, result in self.results.items():
                if key[:2] == cards:
                    result.note_help(moment)

    def _join(self, mine, theirs):
        """A win that moves to the level of an earlier game counts towards that level's bests."""
        levels = {result: result.first.level for result in (mine, theirs) if result.won}
        joined = mine.joined_with(theirs)
        if joined.won and joined.first.level != levels[joined]:
            self.bests[joined.shown.variant, joined.first.level].wins.append(joined.score)
        return joined

    def absorb(self, guest):
        self.devices += guest.devices
        for key, result in guest.results.items():
            self.results[key] = self._join(self.results[key], result) if key in self.results else result
        for key, theirs in guest.bests.items():
            mine = self.bests[key]
            mine.run, mine.longest_run = max(mine.run, theirs.run), max(mine.longest_run, theirs.longest_run)
            mine.wins += theirs.wins
        self.days_won |= guest.days_won
        if current := [game for game in (self.current, guest.current) if game]:
            self.turn_to(max(current, key=lambda game: (bool(game.started_at and not game.won), game.acted_at)))
        self.given_up += guest.given_up
        self._mark_deals_given_up()


def view(game, player, now):
    is_secret, result = game.daily and game.daily >= now.date(), player.result_of(game)
    return {
        "id": str(game.id),
        "version": game.version,
        "variant": game.variant,
        "level": game.level,
        "deal": None if is_secret else str(game.number),
        "daily": game.daily and game.daily.isoformat(),
        "status": "won" if game.won else "playing",
        **game.table,
        "moves": game.moves,
        "undos": game.undos,
        "hints": game.hints,
        "milliseconds": game.milliseconds,
        "assisted": game.assisted,
        "depth": game.history.depth,
        "can_undo": not game.won and game.history.depth > 0,
        "can_redo": not game.won and game.history.undone > 0,
        "repeat": game is not result.shown,
        "other_moves": result.moves - game.moves if game is result.shown else 0,
        "late": game is result.shown and result.late,
    }


def record(player, variant):
    played = [result for result in player.results.values() if result.first and result.shown.variant == variant]

    def figures(level):
        chosen, bests = [each for each in played if level in (None, each.first.level)], player.bests[variant, level]
        return {
            "played": len(chosen),
            **_wins(chosen, bests.wins),
            "streak": {"current": bests.run, "best": bests.longest_run},
            "unassisted": _wins([each for each in chosen if not each.assisted], [w for w in bests.wins if not w[0]]),
        }

    def figures_on(day):
        begun = [each for each in played if each.first.started_at.date() == day]
        return {"date": day.isoformat(), "played": len(begun), "won": sum(each.won for each in begun)}

    days = [figures_on(day) for day in sorted({each.first.started_at.date() for each in played})]
    return {**figures(None), "levels": {level: figures(level) for level in LEVELS}, "days": days}


def _wins(results, achieved):
    wins = [result for result in results if result.won]
    if not wins:
        return {"won": 0, "best_moves": None, "best_seconds": None, "average_moves": None, "average_seconds": None}
    return {
        "won": len(wins),
        "best_moves": min((moves for _assisted, moves, _ms in achieved), default=None),
        "best_seconds": min((ms // 1000 for _assisted, _moves, ms in achieved), default=None),
        "average_moves": round(sum(each.moves for each in wins) / len(wins)),
        "average_seconds": sum(each.milliseconds for each in wins) // len(wins) // 1000,
    }


def deal_figures(players, game):
    played = [result for player in players if (result := player.results.get(game.deal)) and result.first]

    def bests(wins):
        return {
            "won": len(wins),
            "best_moves": min((each.moves for each in wins), default=None),
            "best_seconds": min((each.milliseconds // 1000 for each in wins if each.is_humanly_possible), default=None),
        }

    wins = [result for result in played if result.won]
    return {"played": len(played), **bests(wins), "unassisted": bests([each for each in wins if not each.assisted])}


def _streak(results):
    runs = "".join("w" if won else " " for won in results).split(" ")
    return {"current": len(runs[-1]), "best": max(map(len, runs))}


def daily_streaks(player, today):
    def streak(days):
        last = today if today in days else today - DAY  # today breaks nothing while it lasts
        first = min(days, default=today)
        return _streak(first + offset * DAY in days for offset in range((last - first).days + 1))

    played = {result.daily for result in player.results.values() if result.begun_on_its_day}
    return {"days_played": streak(played), "days_won": streak(player.days_won)}


def daily_result(result):
    return {
        "game": str(result.shown.id),
        "status": "won" if result.won else "playing",
        "assisted": result.assisted,
        "late": result.late,
        "moves": result.moves,
        "seconds": result.milliseconds // 1000,
    }


def entrants(players, day):
    return [result for player in players if (result := player.daily_result(day)) and result.begun_on_its_day]


def place(result, entrants):
    if not result.ranked:
        return None
    return 1 + sum(
        (other.assisted, other.moves) < (result.assisted, result.moves) for other in entrants if other.ranked
    )


def standing(result, entrants):
    """A member's row in a circle's table for a daily."""
    if not (result and result.first):
        return {"status": "not_started", "place": None, "game": None}
    unwon = {} if result.won else {"moves": None, "seconds": None}
    return {**daily_result(result), **unwon, "place": place(result, entrants)}
