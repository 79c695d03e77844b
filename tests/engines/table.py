"""The table, in any of the drivers' browsers."""

import io
import itertools
import math
import os
import time
from pathlib import Path

from PIL import Image

from tests.browser.table import AT_REST, SENT, STORED
from tests.services import eventually

# A little more than the page takes for a double tap.
DOUBLE_TAP_SECONDS, DOUBLE_TAP_PIXELS = 0.75, 30


def card(name):
    return f"""document.querySelector('[data-card="{name}"]')"""


def place_for(move):
    if move[3:] == "F":
        return f"document.querySelectorAll('.slot')[{7 + 'CDHS'.index(move[1])}]"
    return """document.querySelector('.slot[aria-hidden="false"]')""" if move[3:] == "E" else card(move[3:])


class Table:
    def __init__(self, browser, url):
        self.browser, self.released, self.released_at = browser, (0, 0), 0
        browser.go(f"{url}/rules/")
        browser.run("localStorage.settings = JSON.stringify({welcomed: true})")
        browser.go(f"{url}/deal/3/")
        self.settle()

    def settle(self):
        """Waits until what has been done so far is on the table and on the server."""
        eventually(lambda: self.browser.run("!!document.querySelector('[data-card]')"))
        self.browser.run(f"({STORED})().then({SENT}).then({AT_REST}).then(() => true)")

    def reload(self):
        self.browser.reload()
        self.settle()

    def get(self, path):
        return self.browser.run(f"fetch('{path}').then(reply => reply.json())")

    def view(self):
        return self.get("/api/games/")["results"][0]

    def log(self):
        log = self.get(f"/api/games/{self.view()['id']}/log/?page_size=500")
        return [entry["move"] or entry["type"] for entry in log["results"]]

    def moves(self):
        return int(self.browser.run("document.getElementById('moves').textContent"))

    def box(self, node):
        return self.browser.run(f"{node}.getBoundingClientRect().toJSON()")

    def point_on(self, node):
        box = self.box(node)
        return box["x"] + box["width"] / 2, box["y"] + 6

    def stroke(self, *points):
        if math.dist(points[0], self.released) < DOUBLE_TAP_PIXELS:
            time.sleep(max(0, self.released_at + DOUBLE_TAP_SECONDS - time.monotonic()))
        self.browser.stroke(*points)
        self.released, self.released_at = points[-1], time.monotonic()

    def tap(self, move):
        self.stroke(self.point_on(card(move[:2])))

    def drag(self, move):
        start, end = self.point_on(card(move[:2])), self.point_on(place_for(move))
        # With a detour, or a move to the next column might be short enough to pass for a slip.
        self.stroke(start, (start[0], start[1] + 80), end)

    def play(self, moves):
        """Taps and drags by turns. Every move of the winning line is the one that a tap makes."""
        for move, gesture in zip(moves, itertools.cycle([self.tap, self.drag])):
            expected = self.moves() + 1
            gesture(move)
            eventually(lambda expected=expected: self.moves() >= expected, seconds=10)
            self.settle()

    def photograph(self, name):
        """Kept in the folder that ALASKA_SCREENSHOTS names, if it is set."""
        picture = Image.open(io.BytesIO(self.browser.screenshot()))
        if folder := os.environ.get("ALASKA_SCREENSHOTS"):
            Path(folder).mkdir(parents=True, exist_ok=True)
            picture.save(Path(folder, f"{type(self.browser).__name__.lower()}-{name}.png"))
        return picture
