"""A stand-in for a person, by which deals are graded.

It never undoes, and looks up to four moves ahead for a card to turn or send home. It stops looking at the move that
turns a card, and no legal move depends on a face-down card, so it never sees one.
"""

import numpy as np

from ..moves import FOUNDATION
from .bits import ALL, compiled, inlined
from .seen import add_if_new
from .state import MOST_MOVES, STATE_WORDS, Array, copy_state, list_moves, make_move, summarise

LOOK_AHEAD = 4
_PATIENCE = (0, 4, 30)  # how many aimless moves it makes in a game before giving up
_LONGEST_LINE = 2 * 52 * LOOK_AHEAD + max(_PATIENCE)


@compiled
def count_wins(table: Array, start: Array, games: int, seed: int) -> int:
    """Plays a position several times and counts the wins.

    To imitate different people, ties are broken at random and the strategy varies between games.
    """
    np.random.seed(seed)
    wins, line = 0, np.empty(_LONGEST_LINE, np.int64)
    for game in range(games):
        wins += _play(table, start.copy(), game, line)[0]
    return wins


@compiled
def play_once(table: Array, start: Array, seed: int) -> Array:
    """The moves of one game, won or not."""
    np.random.seed(seed)
    line = np.empty(_LONGEST_LINE, np.int64)
    return line[: _play(table, start.copy(), seed, line)[1]]


@compiled
def _play(table: Array, state: Array, strategy: int, line: Array) -> tuple[bool, int]:
    """Fills `line` with its moves, and returns whether it won and how many there were."""
    turning_first, patience, played = strategy % 2 == 1, _PATIENCE[strategy % 3], 0
    below, plan = np.zeros(52, np.int64), np.empty(LOOK_AHEAD, np.int64)
    moves, trail = np.empty((LOOK_AHEAD, MOST_MOVES), np.int64), np.empty((LOOK_AHEAD, len(state)), np.uint8)
    left = np.empty(LOOK_AHEAD, np.int64)
    visited, slots = np.empty((patience + 1, STATE_WORDS), np.int64), np.zeros(128, np.int64)
    aimless = 0
    while True:
        summary = summarise(state, below)
        if summary.home == ALL:
            return True, played
        length = 0
        for attempt in range(0 if turning_first and summary.down else LOOK_AHEAD, 2 * LOOK_AHEAD):
            depth, home_will_do = attempt % LOOK_AHEAD + 1, attempt >= LOOK_AHEAD
            if _find(table, state, depth, home_will_do, plan, trail, moves, left, below):
                length = depth
                break
        if not length:
            plan[0] = (
                _aimless_move(table, state, visited, aimless, slots, moves[0], below) if aimless < patience else -1
            )
            if plan[0] < 0:
                return False, played
            length, aimless = 1, aimless + 1
        for index in range(length):
            make_move(state, plan[index] >> 6, plan[index] & 63)
            line[played], played = plan[index], played + 1


@inlined
def _find(
    table: Array,
    state: Array,
    depth: int,
    home_will_do: bool,
    plan: Array,
    trail: Array,
    moves: Array,
    left: Array,
    below: Array,
) -> bool:
    """Fills `plan` with a random line of `depth` moves whose last turns a card or, if that will do, sends one home."""
    copy_state(state, trail[0])
    summary = summarise(state, below)
    level, left[0] = 0, list_moves(table, summary, below, moves[0])
    while level >= 0:
        if not left[level]:
            level -= 1
            continue
        move = plan[level] = _draw(moves[level], left[level])
        left[level] -= 1
        card, target = move >> 6, move & 63
        if summary.down >> trail[level, card] & 1 or (home_will_do and target == FOUNDATION):
            if level == depth - 1:
                return True
        elif level < depth - 1:
            level += 1
            copy_state(trail[level - 1], trail[level])
            make_move(trail[level], card, target)
            left[level] = list_moves(table, summarise(trail[level], below), below, moves[level])
    return False


@compiled
def _aimless_move(
    table: Array, state: Array, visited: Array, index: int, slots: Array, moves: Array, below: Array
) -> int:
    """Returns a random move to a state that no earlier aimless move reached, or -1 if there is none."""
    trial = visited[index].view(np.uint8)
    for left in range(list_moves(table, summarise(state, below), below, moves), 0, -1):
        move = _draw(moves, left)
        copy_state(state, trial)
        make_move(trial, move >> 6, move & 63)
        if add_if_new(slots, visited, index):
            return move
    return -1


@inlined
def _draw(moves: Array, left: int) -> int:
    """Removes and returns a random one of the first `left` moves."""
    index = np.random.randint(0, left)
    move, moves[index] = moves[index], moves[left - 1]
    return move
