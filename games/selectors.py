"""Everything that reads games, and the shapes in which clients see them."""

from typing import Literal, TypedDict

from .engine.history import unpack_steps
from .engine.moves import SPACE
from .engine.view import Table, visible
from .errors import no_such_game
from .models import Game, Kind, LogEntry


class View(Table):
    id: str
    version: int
    variant: str
    level: str
    source: str
    deal: str | None
    status: Literal["playing", "won"]
    moves: int
    undos: int
    hints: int
    seconds: int
    milliseconds: int
    assisted: bool
    repeat: bool
    depth: int
    can_undo: bool
    can_redo: bool


class LoggedAction(TypedDict):
    version: int
    type: str
    move: str | None
    column: int | None
    played: list[str]
    steps: int
    milliseconds: int


def view_of(game: Game) -> View:
    history, playing = game.history, game.won_at is None
    return {
        "id": str(game.pk),
        "version": game.version,
        "variant": game.variant,
        "level": game.level,
        "source": game.source,
        "deal": game.deal,
        "status": "playing" if playing else "won",
        **visible(game.rules, history.position),
        "moves": game.moves,
        "undos": game.undos,
        "hints": game.hints,
        "seconds": game.milliseconds // 1000,
        "milliseconds": game.milliseconds,
        "assisted": game.assisted,
        "repeat": game.repeat,
        "depth": history.depth,
        "can_undo": playing and history.depth > 0,
        "can_redo": playing and history.undone > 0,
    }


def logged_action(entry: LogEntry) -> LoggedAction:
    steps = unpack_steps(bytes(entry.steps))
    own = steps[0] if entry.kind == Kind.MOVE else None
    return {
        "version": entry.version,
        "type": Kind(entry.kind).name.lower(),
        "move": str(own.move) if own else None,
        "column": own.destination + 1 if own and own.target == SPACE else None,
        "played": [str(step.move) for step in steps],
        "steps": abs(entry.shift),
        "milliseconds": entry.gap,
    }


def parse_game_id(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) <= 18):
        raise no_such_game()
    return int(text)


def own_game(player_id: int, game_id: int, lock: bool = False) -> Game:
    """Another player's game is as absent as one that never was."""
    try:
        return (Game.objects.select_for_update() if lock else Game.objects).get(pk=game_id, player_id=player_id)
    except Game.DoesNotExist:
        raise no_such_game() from None


def game_to_resume(player_id: int, **matching: object) -> Game | None:
    """The game that the player touched last, unless it is won."""
    game = Game.objects.filter(player_id=player_id, **matching).order_by("-acted_at", "-pk").first()
    return game if game and game.won_at is None else None
