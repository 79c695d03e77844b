"""Holds the page's copy of the rules to the engine: the same seeded actions go through both."""

import random

import pytest
from django.utils import timezone

from games.common.errors import RequestError
from games.engine.cards import BY_NAME
from games.engine.deals import deal
from games.engine.finish import clear_finish
from games.engine.legal import step_for
from games.engine.levels import CLASSIC, EASY
from games.engine.moves import FOUNDATION, SPACE, Move
from games.engine.rules import VARIANTS
from games.engine.solver.solve import solve
from games.engine.view import layout_of, rules_table
from games.inputs.actions import Action
from games.selectors.representations import copy_of, view_of
from games.services import play
from games.services.deal import build_game
from tests.engine.endings import endings
from tests.engine.positions import RULE_SETS, wander
from tests.engine.test_solver import can_win, small_positions, successors

ACTIONS = 8500  # for each of the six rule sets
COMPARED = ["columns", "foundations", "legal", "taps", "status", "version", "depth", "moves", "undos", "milliseconds"]
COMPARED += ["can_undo", "can_redo"]


class Unstored:
    """Stands in for the writer's batch, as nothing here is stored."""

    def log(self, **entry):
        pass


def any_action(generator, view, plan):
    roll, spaces = generator.random(), [n for n, column in enumerate(view["columns"], 1) if not column["up"]]
    if roll < 0.1:
        return {
            "type": "move",
            "move": str(Move(generator.randrange(52), generator.choice([SPACE, FOUNDATION, 7, 30]))),
        }
    if roll < 0.25 or not view["legal"]:
        kinds = ["undo", "redo"] * 20 + ["restart", "recall"]
        return {"type": generator.choice(kinds), "steps": generator.choice([1, 1, 1, 2, 5])}
    move = plan[view["depth"]] if plan and plan[view["depth"]] in view["legal"] else generator.choice(view["legal"])
    return {"type": "move", "move": move, "column": generator.choice([*spaces, 1]) if move[3] == "E" else None}


def one_game(generator, variant, level):
    """Every other game keeps to a winning line, so that the endings are met too."""
    while True:
        game = build_game(1, variant, level, "chosen", number := generator.randrange(1, 10**10))
        plan = [str(step.move) for step in solve(game.rules, deal(number), 3000).line] if number % 2 else None
        if plan != []:
            break
    game.repeat = True  # The win of a repeat sets no personal best, so it needs no database.
    game.dealt_at, start, steps = game.dealt_at.replace(year=2020), copy_of(game), []
    view = start["game"]
    while len(steps) < (500 if plan else 60) and not (game.won_at and steps[-1][1] is None):
        action = any_action(generator, view, plan and [*plan, *[""] * 500])
        action["active_ms"] = generator.choice([0, 1500, 400_000])
        try:
            play.apply(Unstored(), game, Action.parse({"action_id": "a", "version": 0, **action}), timezone.now())
        except RequestError:
            steps.append([action, None])
            continue
        view = view_of(game)
        view["taps"] = [view["taps"][move[:2]] for move in view["legal"]]
        steps.append([action, [view[name] for name in COMPARED]])
    return {"start": start, "steps": steps, "end": copy_of(game)}


@pytest.mark.parametrize("level", [CLASSIC, EASY])
@pytest.mark.parametrize("variant", VARIANTS)
def test_the_page_and_the_engine_agree(node, variant, level):
    generator, games = random.Random(f"{variant} {level}"), []
    while sum(len(game["steps"]) for game in games) < ACTIONS:
        games.append(one_game(generator, variant, level))
    assert sum(game["end"]["game"]["status"] == "won" for game in games) >= 3
    assert node("rules.js", "firstDifference", games, COMPARED) is None


def can_progress(rules, start):
    """Unpruned search, on the plain engine."""
    stack, met = [start], {start}
    while stack:
        at = stack.pop()
        for after in successors(rules, at):
            if (after.down, after.foundations) != (at.down, at.foundations):
                return True
            stack += [after] * (after not in met)
            met.add(after)
    return False


@pytest.mark.parametrize("rules", RULE_SETS[:4], ids=lambda rules: f"{rules.variant}-{len(rules.enters_space)}")
def test_a_dead_end_is_one_by_the_engine_and_a_safe_card_loses_no_win(node, rules):
    small = [at for at in small_positions(600) if not at.won]
    played = [each.position for number in range(1, 12) for each in wander(rules, number, 25)]
    found = node("rules.js", "deadEndsAndSafeCards", rules_table(rules), [*map(layout_of, small + played)])
    assert [dead for dead, _ in found] == [not can_progress(rules, at) for at in small + played]
    assert {dead for dead, _ in found} == {True, False}
    safe = [(at, Move(BY_NAME[card], FOUNDATION)) for at, (_, card) in zip(small, found, strict=False) if card]
    assert len(safe) > 100
    for at, move in safe:
        assert can_win(rules, at.after(step_for(rules, at, move))) == can_win(rules, at), at


def test_the_page_and_the_engine_find_the_same_clear_finish(node):
    asked, expected = [], []
    for rules in RULE_SETS:
        positions = [*small_positions(100), *(history.position for history in endings(rules, 40))]
        asked.append({"rules": rules_table(rules), "layouts": [*map(layout_of, positions)]})
        expected.append([[*map(str, clear_finish(rules, at))] for at in positions])
    assert node("rules.js", "clearFinishes", asked) == expected
