"""A quick player, who never waits for the page and means every tap."""

import itertools
import time

from tests.browser.table import Table

# A quick player aims where a card is going to land.
HEAD_OF_CARD = """card => {
  const {e: x, f: y} = new DOMMatrix(card.style.transform);
  const board = document.getElementById("board").getBoundingClientRect();
  return [board.x + x + card.offsetWidth / 2, board.y + y + 8];
}"""
CONTACT_SECONDS = 0.04


class QuickPlayer:
    """Its taps carry the time of its own clock, so their pace does not depend on how busy the machine is."""

    def __init__(self, visit, path, size, touch, **options):
        self.page = visit(path, size=size, steady=False, has_touch=touch, is_mobile=touch, **options)
        self.table, self.touch = Table(self.page), touch
        self.session = self.page.context.new_cdp_session(self.page)
        self.clock = time.time() + 3600  # ahead, since a page dates nothing before its own start

    def _send(self, is_press, point):
        x, y = point
        if self.touch:
            finger = {"x": x, "y": y, "radiusX": 10, "radiusY": 10}
            method, event = "Touch", {"type": "touchStart" if is_press else "touchEnd", "touchPoints": [finger]}
        else:
            kind = "mousePressed" if is_press else "mouseReleased"
            method, event = "Mouse", {"type": kind, "x": x, "y": y, "button": "left", "clickCount": 1}
        self.session.send(f"Input.dispatch{method}Event", {**event, "timestamp": self.clock})

    def tap(self, point, every=0.25, lasting=CONTACT_SECONDS, release_at=None, meanwhile=lambda: None):
        """`every` is the time since the last tap ended, including this one's contact."""
        self.clock += max(every - lasting, 0.01)
        self._send(True, point)
        meanwhile()
        self.clock += lasting
        self._send(False, release_at or point)

    def head_of(self, card):
        return self.table.card(card).evaluate(HEAD_OF_CARD)

    def middle_of(self, selector):
        box = self.page.locator(selector).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def play(self, moves, **timing):
        """A newly turned card can lie just where the last tap was, and a quick second tap there is a double tap. So
        this player, like a person, does not hit the same spot twice: it aims a little left and right by turns.
        """
        for move, aside in zip(moves, itertools.cycle([-8, 8])):
            x, y = self.head_of(move[:2])
            self.tap((x + aside, y), **timing)

    def press(self, selector, times=1, **timing):
        point = self.middle_of(selector)
        for _ in range(times):
            self.tap(point, **timing)

    def log(self):
        self.table.settle()
        return self.table.log()
