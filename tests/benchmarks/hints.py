"""New Game on a brand-new site, then hints and rewinds through REST over simulated play with detours."""

import argparse
import random
import tempfile
import threading
import time
from collections import Counter

from tests.benchmarks.timing import spread, timed
from tests.players import action
from tests.server import Server, ask, hear

LEVELS = ("easy", "normal", "hard", "classic")


def first_minute(site, variant, seconds):
    player, times, began = site.script(), [], time.monotonic()
    print(f"first page      {timed(site.http.get, '/')[1]:.0f} ms")
    while time.monotonic() - began < seconds:
        times.append(timed(player.start, variant=variant, level=LEVELS[len(times) % 3])[1])
        time.sleep(0.2)
    print("New Game       ", spread(times))


def keep_moving(site, times, done):
    player = site.script()
    view = player.act(player.start(deal="1"), move="4D-3D")
    with site.game_socket(player, view) as socket:
        hear(socket)
        while not done.wait(0.05):
            answer, took = timed(ask, socket, action(view, "undo" if view["can_undo"] else "redo"))
            view = answer["game"]
            times.append(took)


def play(site, variant, games):
    generator, player, verdicts = random.Random(7), site.script(), Counter()
    times = {"hint, searched": [], "hint, on line": [], "rewind": []}
    for index in range(games):
        view, on_line = player.start(variant=variant, level=LEVELS[index % 4]), False
        while view["status"] == "playing" and view["moves"] < 120:
            response, took = timed(player.post, f"/api/games/{view['id']}/hint/")
            hint = response.json()
            times["hint, on line" if on_line else "hint, searched"].append(took)
            verdicts[hint["verdict"]] += not on_line
            if not hint["move"]:
                response, took = timed(player.submit, view, action(view, "rewind"))
                times["rewind"].append(took)
                if response.status_code != 200:
                    break
                view, on_line = response.json()["game"], False
            elif on_line := generator.random() < 0.6:
                view = player.act(view, move=hint["move"])
            else:
                for _ in range(generator.randint(1, 4)):
                    view = player.act(view, move=generator.choice(view["legal"])) if view["legal"] else view
    for name, each in times.items():
        print(f"{name:15}", spread(each))
    print(f"searched verdicts {dict(verdicts)}: {verdicts['unknown'] / verdicts.total():.2%} unknown")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--variant", default="alaska")
    parser.add_argument("--first-seconds", type=int, default=60)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Server(folder, ALASKA_COMPILED_DIR=f"{folder}/compiled") as site:
        first_minute(site, options.variant, options.first_seconds)
        moves, done = [], threading.Event()
        neighbour = threading.Thread(target=keep_moving, args=(site, moves, done))
        neighbour.start()
        try:
            play(site, options.variant, options.games)
        finally:
            done.set()
            neighbour.join()
        print("other's moves  ", spread(moves))


if __name__ == "__main__":
    main()
