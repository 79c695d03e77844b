"""What the site should say, worked out afresh from a list of games. It shares only the engine with the site."""

from dataclasses import dataclass, field
from datetime import date, datetime, timedelta

from games.engine.deals import FACE_DOWN, deal
from games.engine.history import History
from games.engine.rules import rules_for
from games.engine.view import visible

LEVELS = ("easy", "normal", "hard", "classic")
LONGEST_GAP_MS = 5 * 60 * 1000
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
    turned: int = 0
    milliseconds: int = 0
    assisted: bool = False
    started_at: datetime | None = None
    acted_at: datetime | None = None

    def __post_init__(self):
        self.history = History(deal(self.number))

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
    def begun_on_its_day(self):
        return self.started_at is not None and self.started_at.date() == self.daily

    @property
    def won_on_its_day(self):
        return self.won and self.acted_at.date() == self.daily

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
        self.turned = max(self.turned, FACE_DOWN - sum(history.position.down))
        self.history, self.acted_at = history, now
        self.version += 1


def twins_of(game, games):
    return [other for other in games if other.number == game.number and other.variant == game.variant]


def counts(game, games):
    """Whether it is the one of its started twins that is not a repeat. `games` are one player's."""
    if not game.started_at:
        return False
    started = [twin for twin in twins_of(game, games) if twin.started_at]
    first = min(started, key=lambda twin: twin.started_at)
    if not first.daily:
        return game is first
    return game is min((twin for twin in started if twin.daily == first.daily), key=_merit)


def _merit(game):
    if game.won:
        return (0 if game.won_on_its_day else 1, game.assisted, game.moves, game.id)
    return (2, -game.turned, -game.moves, game.id)


def counted(games):
    return [game for game in games if counts(game, games)]


def view(game, games, now):
    is_secret = game.daily and game.daily >= now.date()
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
        **({"repeat": not counts(game, games)} if game.started_at else {}),
    }


def record(games, variant, now):
    played = [game for game in counted(games) if game.variant == variant]
    played.sort(key=lambda game: (game.acted_at, game.id))
    ended = [
        game
        for index, game in enumerate(played)
        if game.won or now - game.acted_at > DAY or any(later.won for later in played[index + 1 :])
    ]

    def figures(levels):
        chosen = [game for game in played if game.level in levels]
        return {
            "played": len(chosen),
            **_wins(chosen),
            "streak": _streak(game.won for game in ended if game.level in levels),
            "unassisted": _wins([game for game in chosen if not game.assisted]),
        }

    return {**figures(LEVELS), "levels": {level: figures([level]) for level in LEVELS}}


def _wins(games):
    wins = [game for game in games if game.won]
    return {
        "won": len(wins),
        "best_moves": min((game.moves for game in wins), default=None),
        "best_seconds": min((game.milliseconds // 1000 for game in wins), default=None),
    }


def _streak(results):
    runs = "".join("w" if won else " " for won in results).split(" ")
    return {"current": len(runs[-1]), "best": max(map(len, runs))}


def own_dailies(games, day):
    """Those that may be shown as the player's daily: the one that counts or, if none does, any."""
    begun = [game for game in games if game.daily == day]
    return [game for game in begun if counts(game, games)] or begun


def daily_streaks(games, today):
    def streak(days):
        last = today if today in days else today - DAY  # today breaks nothing while it lasts
        first = min(days, default=today)
        return _streak(first + offset * DAY in days for offset in range((last - first).days + 1))

    entered = [game for game in games if game.begun_on_its_day]
    return {
        "days_played": streak({game.daily for game in entered}),
        "days_won": streak({game.daily for game in entered if game.won}),
    }


def daily_result(game):
    return {
        "status": "won" if game.won else "playing",
        "assisted": game.assisted,
        "moves": game.moves,
        "seconds": game.milliseconds // 1000,
    }


def is_ranked(game, games):
    return game.won_on_its_day and counts(game, games)


def entrants(everyones_games, day):
    return [game for games in everyones_games for game in counted(games) if game.daily == day and game.begun_on_its_day]


def place(game, entrants):
    wins = [other for other in entrants if other.won_on_its_day]
    return 1 + sum((other.assisted, other.moves) < (game.assisted, game.moves) for other in wins)
