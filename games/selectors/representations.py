"""The JSON representations of a game."""

from collections.abc import Iterator
from functools import cache
from itertools import accumulate, islice
from typing import Literal, NotRequired, TypedDict

import orjson

from games.common.tickets import ticket_of
from games.engine.deals import deal
from games.engine.history import unpack_steps
from games.engine.legal import clearing
from games.engine.moves import SPACE
from games.engine.position import Position, Step
from games.engine.view import Layout, RulesTable, Table, all_cards, cards_seen, layout_of, rules_table, visible
from games.models import Game, Kind, LogEntry

FRAMES_AT_ONCE = 200


class View(Table):
    id: str
    version: int
    fingerprint: int
    variant: str
    level: str
    source: str
    deal: str | None
    daily: str | None
    status: Literal["playing", "won"]
    moves: int
    undos: int
    hints: int
    seconds: int
    milliseconds: int
    assisted: bool
    repeat: bool
    other_moves: int
    late: bool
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


class Replay(TypedDict):
    game: View
    moves: list[str]
    frames: list[Layout]  # the deal, and the table after each move


class PlainAction(TypedDict):
    """An action as a client could send it, without its id and version."""

    type: str
    move: NotRequired[str]
    column: NotRequired[int]
    steps: NotRequired[int]
    active_ms: int


class Copy(TypedDict):
    """Everything that a client needs to play a game offline."""

    ticket: str
    game: View  # A reserve deal is not stored yet, so its `id` is empty.
    rules: RulesTable
    cards: list[list[str | None]]  # as dealt, deepest first
    line: list[str]  # Includes undone moves. A move into a space ends with its column, as in KS-E3.
    kept: list[str]  # the line that Restart set aside
    log: NotRequired[list[PlainAction]]


def view_of(game: Game) -> View:
    history, playing = game.history, game.won_at is None
    return {
        "id": str(game.pk or ""),
        "version": game.version,
        "fingerprint": game.fingerprint,
        "variant": game.variant,
        "level": game.level,
        "source": game.source,
        "deal": game.public_deal,
        "daily": game.daily.isoformat() if game.daily else None,
        "status": "playing" if playing else "won",
        **visible(game.rules, history.position),
        "moves": game.moves,
        "undos": game.undos,
        "hints": game.hints,
        "seconds": game.seconds,
        "milliseconds": game.milliseconds,
        "assisted": game.assisted,
        "repeat": game.repeat,
        "other_moves": game.other_moves,
        "late": game.is_late,
        "depth": history.depth,
        "can_undo": playing and history.depth > 0,
        "can_redo": playing and history.undone > 0,
    }


def copy_of(game: Game) -> Copy:
    start, line, kept = deal(int(game.deal)), unpack_steps(bytes(game.line)), unpack_steps(bytes(game.kept))
    return {
        "ticket": ticket_of(game),
        "game": view_of(game),
        "rules": rules_table(game.rules),
        "cards": all_cards(start) if game.public_deal else cards_seen(start, line, kept),
        "line": [*map(_move_with_column, line)],
        "kept": [*map(_move_with_column, kept)],
    }


def copy_with_log(game: Game) -> Copy:
    """A client compares the log with its own, and can send it again if the server ever loses it."""
    # The log only grows, so stopping at the game's version makes the two agree even if an action has been stored since.
    entries = (
        game.log.filter(version__lte=game.version).order_by("version").values_list("kind", "shift", "steps", "gap")
    )
    log = [action for entry in entries for action in _plain_actions(game, *entry)] if game.version else []
    copy = copy_of(game)
    if not game.public_deal:
        # A client that replays the log needs the cards of moves that were undone and replaced. Those were face up too.
        named = {card for action in log for card in action.get("move", "").split("-")}
        for shown, column in zip(copy["cards"], all_cards(deal(int(game.deal))), strict=True):
            shown[:] = [card if card in named else seen for seen, card in zip(shown, column, strict=True)]
    return {**copy, "log": log}


def _plain_actions(game: Game, kind: int, shift: int, packed: bytes | memoryview, gap: int) -> Iterator[PlainAction]:
    """An Auto Play becomes its moves, and a Rewind becomes an Undo, so that an outbox can carry them."""
    if kind in (Kind.MOVE, Kind.AUTOPLAY):
        # An entry also has the moves with which the table then cleared itself. A client must not send those.
        steps = unpack_steps(bytes(packed))
        for step in steps[:1] if kind == Kind.MOVE else _before_clearing(game, steps):
            action = PlainAction(type="move", move=move_of(step), active_ms=gap)
            yield {**action, "column": step.destination + 1} if step.target == SPACE else action
            gap = 0
    elif kind in (Kind.RESTART, Kind.RECALL):
        yield {"type": Kind(kind).name.lower(), "active_ms": gap}
    elif shift:
        yield {"type": "redo" if shift > 0 else "undo", "steps": abs(shift), "active_ms": gap}


def _before_clearing(game: Game, steps: list[Step]) -> list[Step]:
    """Cuts an Auto Play after the move that lets the table clear itself. Auto Play wins, so its steps end the line."""
    position = game.history.undo(len(steps)).position
    for count, step in enumerate(steps, 1):
        if clearing(position := position.after(step)):
            return steps[:count]
    return steps


@cache
def move_of(step: Step) -> str:
    return str(step.move)


@cache
def _move_with_column(step: Step) -> str:
    return f"{step.move}{step.destination + 1 if step.target == SPACE else ''}"


def logged_action(entry: LogEntry) -> LoggedAction:
    steps = unpack_steps(bytes(entry.steps))
    own = steps[0] if entry.kind == Kind.MOVE else None
    return {
        "version": entry.version,
        "type": Kind(entry.kind).name.lower(),
        "move": str(own.move) if own else None,
        "column": own.destination + 1 if own and own.target == SPACE else None,
        "played": [*map(move_of, steps)],
        "steps": abs(entry.shift),
        "milliseconds": entry.gap,
    }


def replay_of(game: Game) -> Iterator[bytes]:
    """Yields a Replay as JSON in chunks, because a long one takes megabytes. It leaves out undone moves."""
    history = game.history.as_played()
    steps = history.steps(0, history.depth)
    yield orjson.dumps({"game": view_of(game), "moves": [*map(move_of, steps)]})[:-1]
    frames, prefix = map(layout_of, accumulate(steps, Position.after, initial=deal(int(game.deal)))), b',"frames":['
    while chunk := list(islice(frames, FRAMES_AT_ONCE)):
        yield prefix + orjson.dumps(chunk)[1:-1]
        prefix = b","
    yield b"]}"
