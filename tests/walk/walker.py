"""Takes random steps for a few players through REST, and after each compares the site with the model."""

import random
from collections import Counter
from dataclasses import dataclass, field
from datetime import date

from games.engine.finish import clear_finish
from games.engine.moves import parse_move
from tests.players import action

from . import model

DAILY_DEAL = 3  # whoever sets up the site sees to this
# Few, so that twins are common, and quick to solve. Deal 1 cannot be won, except on Easy.
ORDERS = [
    {"deal": "1"},
    {"deal": "1", "level": "easy"},
    {"deal": "2"},
    {"deal": "2", "level": "easy"},
    {"deal": "3"},
    {"deal": "6", "level": "easy"},
    {"deal": "8"},
    {"deal": "2", "variant": "yukon"},
    {"deal": "2", "variant": "russian"},
]
SEARCH_BUDGET = 5_000

# What any walk meets in a whole round of its steps, whatever the cards and the solver do.
ALWAYS_MET = {"move", "resend", "stale", "illegal", "hint", "review", "daily", "twin", "join", "delete"}
ALL_KINDS = ALWAYS_MET | {
    "move into a chosen space",
    "hint after filling the rightmost space",
    "undo of several steps",
    "redo of several steps",
    "restart",
    "rewind",
    "rewind refused",
    "autoplay",
    "clear finish",
    "autoplay with cards face down",
    "unassisted win",
    "assisted win",
    "daily won on its day",
    "action on a won game",
    "join of twins",
    "join of two games of one daily",
    "days pass",
}


@dataclass(eq=False)
class Player:
    devices: list
    games: list = field(default_factory=list)


def expect(got, wanted, where):
    """Each field that the model knows is a check of its own."""
    if isinstance(wanted, dict) and isinstance(got, dict):
        for key, value in wanted.items():
            assert key in got, where
            expect(got[key], value, f"{where}.{key}")
    else:
        assert got == wanted, where


def body_of(response, status=200):
    assert response.status_code == status, response.content
    return response.json()


def spaces_of(history):
    return [number for number, column in enumerate(history.position.columns, 1) if not column]


class Walker:
    """`site` has `new_devices()`, `now()`, `tick(rng)`, `pass_days(rng)`, `active_ms(rng)` and `is_shared`."""

    def __init__(self, site, seed, players):
        self.site, self.seed, self.rng = site, seed, random.Random(seed)
        self.met, self.trail, self.last_accepted = Counter(), [], {}
        self.players = [self.new_player() for _ in range(players)]

    def walk_a_round(self, most_steps=None):
        """Every kind of step once, in a random order, or only the first few."""
        steps = [
            self.start_a_deal,
            self.start_a_twin,
            self.start_a_daily,
            self.move_at_random,
            self.undo_and_redo,
            self.restart,
            self.rewind,
            self.autoplay_at_once,
            self.resend,
            self.send_stale,
            self.send_illegal,
            self.follow_hints,
            self.review,
            self.finish,
            self.play_the_daily_apart_then_join,
            self.join,
            self.delete,
            self.pass_days,
        ]
        self.rng.shuffle(steps)
        for step in steps[:most_steps]:
            self.take(step)

    def take(self, step):
        self.player, self.game = self.rng.choice(self.players), None
        self.trail.append(step.__name__)
        try:
            step()
            if self.game:
                self.check(model.twins_of(self.game, self.player.games))
        except AssertionError as error:
            error.add_note(f"Seed {self.seed}, step {len(self.trail)}, after: {', '.join(self.trail[-8:])}")
            raise

    @property
    def device(self):
        return self.rng.choice(self.player.devices)

    @property
    def today(self):
        return self.site.now().date()

    # The steps

    def start_a_deal(self):
        self.start(self.rng.choice(ORDERS))
        self.wander(self.rng.randint(0, 3))

    def start_a_twin(self):
        first = self.pick()
        self.wander(1)
        self.start({"deal": str(first.number), "variant": first.variant, "level": self.rng.choice(["easy", "classic"])})
        self.wander(self.rng.randint(1, 3))
        self.met["twin"] += 1

    def start_a_daily(self):
        self.enter_daily(self.today - self.rng.choice([0, 0, 0, 1]) * model.DAY)
        self.advance(self.rng.randint(0, 6))

    def move_at_random(self):
        self.pick()
        self.wander(self.rng.randint(1, 4))

    def undo_and_redo(self):
        game = self.pick()
        self.wander(3)
        if game.history.depth and not game.won:
            steps = self.rng.randint(1, game.history.depth)
            self.act("undo", game.history.undo(steps), steps=steps)
            self.met["undo of several steps"] += steps > 1
            steps = self.rng.randint(1, game.history.undone)
            self.act("redo", game.history.redo(steps), steps=steps)
            self.met["redo of several steps"] += steps > 1

    def restart(self):
        game = self.pick()
        self.wander(1)
        if game.history.depth and not game.won:
            self.act("restart", game.history.restart())

    def rewind(self):
        game = self.pick() if self.rng.random() < 0.6 else self.start({"deal": "1"})
        self.wander(2)
        if not game.won:
            self.ask_solver("rewind", lambda answer: game.history.at(answer["game"]["depth"]))

    def autoplay_at_once(self):
        self.pick()
        self.autoplay()

    def resend(self):
        game = self.pick()
        if game not in self.last_accepted:
            self.wander(1)
        answer = body_of(self.submit(self.last_accepted[game]))
        assert "played" not in answer
        self.expect_view(answer["game"])
        self.met["resend"] += 1

    def send_stale(self):
        game = self.pick()
        version = self.rng.choice([*range(game.version), game.version + 1])
        kind = self.rng.choice(["undo", "restart", "rewind", "autoplay"])
        self.expect_view(body_of(self.submit(action({"version": version}, kind)), 409)["game"])
        self.met["stale"] += 1

    def send_illegal(self):
        game = self.pick()
        self.refuse("redo", steps=game.history.undone + 1)
        self.refuse("undo", steps=game.history.depth + 1)
        self.met["illegal"] += 1

    def follow_hints(self):
        """From a little before a choice of spaces, if there is one to come, and always filling the rightmost."""
        game, filled_rightmost = self.pick(), False
        line = self.winning_line()
        history = game.history
        for index, move in enumerate(line):
            if move.endswith("-E") and len(spaces_of(history)) > 1:
                self.play(line[: max(0, index - 1)])
                break
            history = history.play(game.rules, parse_move(move))
        for _ in range(8):
            if game.won or not (move := self.hint()):
                break
            self.met["hint after filling the rightmost space"] += filled_rightmost
            spaces = spaces_of(game.history) if move.endswith("-E") else []
            self.move(move, max(spaces, default=None))
            filled_rightmost |= len(spaces) > 1

    def review(self):
        game = self.game = self.rng.choice(self.player.games or [self.pick()])
        self.site.tick(self.rng)
        answer = body_of(self.device.post(f"/api/games/{game.id}/review/"))
        game.assisted |= not game.won
        self.expect_view(answer["game"])
        self.met["review"] += 1

    def finish(self):
        game = self.pick(prefer=lambda game: game.daily == self.today)
        line = self.winning_line()
        if not line and game.history.depth:
            self.act("restart", game.history.restart())
            line = self.winning_line()
        by_autoplay = self.rng.random() < 0.4
        for move in line:
            if by_autoplay and not any(game.history.position.down):
                self.autoplay()
                break
            self.play([move])
        if game.won:
            self.refuse(self.rng.choice(["undo", "restart", "rewind", "autoplay"]))
            self.met["action on a won game"] += 1

    def play_the_daily_apart_then_join(self):
        """Newcomers, since all dailies here are twins and so only a player's first can count."""
        pair = [self.new_player(), self.new_player()]
        self.players += pair
        for player in pair:
            self.player = player
            self.enter_daily(self.today)
            self.advance(self.rng.randint(0, 8))
        self.merge(*self.rng.sample(pair, 2))
        for game in self.rng.sample(self.player.games, 2):
            self.game = game
            self.advance(self.rng.randint(1, 6))
            self.check(self.player.games)
        if self.rng.random() < 0.5:
            self.play(self.winning_line())
            self.check(self.player.games)
        self.merge(*self.rng.sample(self.players, 2))

    def join(self):
        self.merge(*self.rng.sample(self.players, 2))
        self.players.append(self.new_player())

    def delete(self):
        """Most often the player with the least to lose, so that others' records grow long."""
        if self.rng.random() < 0.85:
            self.player = min(self.players, key=lambda player: len(player.games))
        self.pick()
        self.wander(1)
        assert self.device.delete("/api/players/me/").status_code == 204
        for device in self.player.devices:
            assert device.get("/api/stats/me/").status_code == 401
        self.players.remove(self.player)
        self.player, self.game = self.new_player(), None
        self.players.append(self.player)
        self.check([])
        self.met["delete"] += 1

    def pass_days(self):
        if self.site.pass_days(self.rng):
            self.met["days pass"] += 1
            for player in self.players:
                self.player = player
                self.check([])

    # What the steps are made of

    def new_player(self):
        first, second = self.site.new_devices()
        body_of(second.join(first))
        return Player([first, second])

    def merge(self, guest, owner):
        for game in model.counted(guest.games):
            rivals = model.twins_of(game, model.counted(owner.games))
            self.met["join of twins"] += bool(rivals)
            self.met["join of two games of one daily"] += any(game.daily and r.daily == game.daily for r in rivals)
        self.site.tick(self.rng)
        answer = body_of(self.rng.choice(guest.devices).join(self.rng.choice(owner.devices)))
        assert answer["merged"] == len(guest.games)
        owner.devices += guest.devices
        owner.games += guest.games
        self.players.remove(guest)
        self.player, self.game = owner, None
        self.check(owner.games)
        self.met["join"] += 1

    def pick(self, prefer=lambda game: False):
        """An unfinished game that has had a move or can have one."""
        games = [game for game in self.player.games if not game.won and (game.version or game.table["legal"])]
        if not games:
            return self.start(self.rng.choice(ORDERS))
        preferred = [game for game in games if prefer(game)]
        self.game = self.rng.choice(self.rng.choice([preferred or games, games]))
        return self.game

    def start(self, order):
        self.site.tick(self.rng)
        view = body_of(self.device.post("/api/games/", order), 201)
        daily = date.fromisoformat(order["daily"]) if "daily" in order else None
        level = view["level"] if daily else order.get("level", "classic")
        number = DAILY_DEAL if daily else int(order["deal"])
        self.game = model.Game(int(view["id"]), number, order.get("variant", "alaska"), level, daily, self.site.now())
        self.player.games.append(self.game)
        self.expect_view(view)
        return self.game

    def enter_daily(self, day):
        order = {"daily": day.isoformat()}
        if own := model.own_dailies(self.player.games, day):
            view = body_of(self.device.post("/api/games/", order))
            self.game = self.one_of(own, view["id"])
            self.expect_view(view)
        else:
            self.start(order)
        self.met["daily"] += 1

    def one_of(self, games, game_id):
        by_id = {str(game.id): game for game in games}
        assert game_id in by_id, "Another game should be the player's daily"
        return by_id[game_id]

    def winning_line(self):
        """Found apart from the site, so the game stays unassisted. Empty if there is none to be had cheaply."""
        from games.engine.solver.solve import solve  # only now that the settings have said where compiled code is kept

        game, moves = self.game, []
        history = game.history
        for step in [] if game.won else solve(game.rules, history.position, SEARCH_BUDGET).line:
            if not history.position.won:
                history = history.play(game.rules, step.move)
                moves.append(str(step.move))
        return moves

    def advance(self, count):
        self.play(self.winning_line()[:count])

    def wander(self, count):
        for _ in range(count):
            if legal := self.game.table["legal"]:
                self.play([self.rng.choice(legal)])

    def play(self, moves):
        for move in moves:
            self.move(move, self.rng.choice([None, *spaces_of(self.game.history)]) if move.endswith("-E") else None)

    def move(self, move, column):
        game = self.game
        self.met["move into a chosen space"] += bool(column) and column != spaces_of(game.history)[0]
        history = game.history.play(game.rules, parse_move(move), column and column - 1)
        self.act("move", history, move=move, **({"column": column} if column else {}))

    def hint(self):
        game = self.game
        self.site.tick(self.rng)
        answer = body_of(self.device.post(f"/api/games/{game.id}/hint/"))
        game.hints, game.assisted = game.hints + 1, True
        self.expect_view(answer["game"])
        assert answer["move"] in [None, *game.table["legal"]]
        self.met["hint"] += 1
        return answer["move"]

    def autoplay(self):
        game = self.game
        if any(game.history.position.down):
            self.refuse("autoplay")
            self.met["autoplay with cards face down"] += 1
        elif moves := clear_finish(game.rules, game.history.position):
            self.act("autoplay", game.history.play_line(game.rules, moves))
            self.met["clear finish"] += 1
        else:
            self.ask_solver(
                "autoplay", lambda answer: game.history.play_line(game.rules, map(parse_move, answer["played"]))
            )

    def ask_solver(self, kind, history_after):
        """The solver decides what comes of it. Either way, the game has had help."""
        body = self.new_action(kind)
        response = self.submit(body)
        self.game.assisted = True
        if response.status_code == 422:
            self.expect_view(response.json()["game"])
            self.met[f"{kind} refused"] += 1
        else:
            answer = body_of(response)
            self.accepted(body, answer, history_after(answer))

    def act(self, kind, history, **fields):
        body = self.new_action(kind, **fields)
        self.accepted(body, body_of(self.submit(body)), history)

    def refuse(self, kind, **fields):
        self.expect_view(body_of(self.submit(self.new_action(kind, **fields)), 422)["game"])

    def new_action(self, kind, **fields):
        return action({"version": self.game.version}, kind, active_ms=self.site.active_ms(self.rng), **fields)

    def submit(self, body):
        self.site.tick(self.rng)
        return self.device.submit({"id": self.game.id}, body)

    def accepted(self, body, answer, history):
        game = self.game
        game.accept(body["type"], history, self.site.now(), body["active_ms"])
        self.last_accepted[game] = body
        self.expect_view(answer["game"])
        self.met[body["type"]] += 1
        if game.won:
            self.met["assisted win" if game.assisted else "unassisted win"] += 1
            self.met["daily won on its day"] += model.is_ranked(game, self.player.games)

    # The checks

    def expect_view(self, view, game=None):
        game = game or self.game
        expect(view, model.view(game, self.player.games, self.site.now()), f"game {game.id}")

    def check(self, games):
        for game in games:
            self.expect_view(body_of(self.device.get(f"/api/games/{game.id}/")), game)
        for variant in sorted({game.variant for game in games or self.player.games} or {"alaska"}):
            record = body_of(self.device.get(f"/api/stats/me/?variant={variant}"))
            expect(record, model.record(self.player.games, variant, self.site.now()), f"{variant} record")
        for day in sorted({game.daily for game in games if game.daily} if games else {self.today}):
            self.check_daily(day)

    def check_daily(self, day):
        games, where = self.player.games, f"daily of {day}"
        board = body_of(self.device.get("/api/daily/" if day == self.today else f"/api/daily/{day}/"))
        expect(board["me"], model.daily_streaks(games, self.today), where)
        entrants = model.entrants([player.games for player in self.players], day)
        if not self.site.is_shared:
            expect(board, {"played": len(entrants), "won": sum(game.won for game in entrants)}, where)
        own, result = model.own_dailies(games, day), board["me"]["result"]
        if not own:
            assert result is None, where
            return
        assert result is not None, where
        game = self.one_of(own, result["game"])
        expect(result, model.daily_result(game), where)
        if not model.is_ranked(game, games):
            assert result["place"] is None, where
        elif self.site.is_shared:
            assert result["place"] is not None, where
        else:
            assert result["place"] == model.place(game, entrants), where

    def check_everything(self):
        for player in self.players:
            self.player = player
            self.check(self.player.games)
