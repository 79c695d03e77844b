"""An unsteady hand on a touch screen, and a player who keeps count of what it meant to do."""

import random
import time
from collections import defaultdict
from contextlib import contextmanager, suppress

from playwright.sync_api import expect

from tests.browser.table import Table
from tests.services import eventually

FINGER, THUMB = 0, 1

# Tells what reached the page, so that a gesture which the browser dropped does not count as survived.
WITNESS = """{
  const presses = new Map();
  addEventListener("pointerdown", event => {
    const at = performance.timeOrigin + event.timeStamp;
    const place = event.target.closest("#board") ? "the felt" : "a control";
    presses.set(event.pointerId, {event, place, far: 0, again: at - sessionStorage.lifted < 400});
    if (event.target.closest("dialog")) witness("used", event.target.closest("dialog").id);
  }, true);
  addEventListener("pointermove", ({pointerId, x, y}) => {
    const press = presses.get(pointerId);
    if (press) press.far = Math.max(press.far, Math.hypot(x - press.event.x, y - press.event.y));
  }, true);
  addEventListener("pointercancel", ({pointerId}) => presses.delete(pointerId), true);
  addEventListener("pointerup", ({pointerId, timeStamp, x, y}) => {
    if (!presses.has(pointerId)) return;
    const {event, place, far, again} = presses.get(pointerId);
    presses.delete(pointerId);
    sessionStorage.lifted = performance.timeOrigin + timeStamp;
    const [back, long] = [Math.hypot(x - event.x, y - event.y) < 10, timeStamp - event.timeStamp > 1500];
    const short = again ? "double tap" : far > 10 ? "slip" : "tap";
    const kind = far > 24 ? (back ? "put-back" : "drag") : long ? "hold" : short;
    if (event.width < 40) witness("seen", `${kind} on ${place}${presses.size ? " with a thumb down" : ""}`);
  }, true);
  addEventListener("DOMContentLoaded", () => {
    for (const {id} of document.querySelectorAll("dialog")) witness("dialogs", id);
  });
}"""
IS_ON_BOARD = '([x, y]) => !!document.elementFromPoint(x, y)?.closest("#board")'


class Hand:
    """Its touches bear the time of its own clock: a hold takes no time, and a busy machine cannot part a double tap."""

    def __init__(self, chance):
        self.chance, self.session = chance, None
        self.clock = time.time() + 3600  # ahead, since a page dates nothing before its own start

    def move_to(self, page):
        self.session = page.context.new_cdp_session(page)

    def touch(self, kind, point, after, finger=FINGER):
        self.clock += after
        radius = 30 if finger == THUMB else 10
        touch = {"id": finger, "x": point[0], "y": point[1], "radiusX": radius, "radiusY": radius}
        event = {"type": f"touch{kind}", "touchPoints": [touch], "timestamp": self.clock}
        self.session.send("Input.dispatchTouchEvent", event)

    def stroke(self, *points, after=1.2, lasting=0.08, meanwhile=lambda: None):
        self.touch("Start", points[0], after)
        for point in points[1:]:
            self.touch("Move", point, 0.1)
        meanwhile()
        self.touch("End", points[-1], lasting)

    def near(self, point, distance):
        across, down = self.chance.choice([(0.8, 0.6), (-0.8, 0.6), (0.6, -0.8), (-0.6, -0.8)])
        return point[0] + across * distance, point[1] + down * distance

    @contextmanager
    def thumb_on(self, point):
        self.touch("Start", point, 1, THUMB)
        yield
        self.touch("End", point, 1, THUMB)


class Player:
    """Each method does one thing badly. `meant` has the actions that the server should have, game by game."""

    def __init__(self, visit, path, seed, **options):
        self.chance, self.bags = random.Random(seed), defaultdict(list)
        self.meant, self.witnessed = defaultdict(list), defaultdict(set)
        page = visit(path, prepare=self._watch, steady=False, has_touch=True, is_mobile=True, **options)
        self.hand = Hand(self.chance)
        self.turn_to(page)
        self.game = self.table.view()

    def _watch(self, page):
        page.context.expose_function("witness", lambda kind, what: self.witnessed[kind].add(what))
        page.context.add_init_script(WITNESS)

    @property
    def page(self):
        return self.table.page

    def did(self, what):
        self.witnessed["seen"].add(what)

    def any_of(self, *choices):
        """At random, but none comes again until all have come."""
        bag = self.bags[choices]
        bag += [] if bag else self.chance.sample(choices, len(choices))
        return bag.pop()

    def wait_for_paint(self):
        """Until a page is drawn at its new size, Chromium scales the place of a touch by the old one."""
        self.page.evaluate(
            "async () => { for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame); }"
        )

    def arrive_at(self, path):
        self.page.wait_for_url(f"**{path}")
        self.wait_for_paint()

    def turn_to(self, page):
        page.bring_to_front()
        self.table = Table(page)
        self.hand.move_to(page)
        self.wait_for_paint()

    def means(self, *actions):
        """Notes them, and fails at the first step after which the server's log is anything else."""
        meant = self.meant[self.game["id"]]
        meant += actions
        self.table.settle()
        if self.table.online:
            with suppress(AssertionError):
                eventually(lambda: len(self.table.log(self.game)) >= len(meant), seconds=10)
            log = self.table.log(self.game)
            assert log == meant, f"Meant {meant}, but made {log}"
            self.game = self.page.request.get(f"/api/games/{self.game['id']}/").json()

    def tap(self, point, then, manner=None, repeats=False):
        """`then` waits for the effect, so that a second tap lands on whatever the first has opened or uncovered.

        On Undo and the like every real tap counts, so there the second is only the finger bouncing.
        """
        manner = manner or self.any_of("double", "slip", "thumb")
        if manner == "thumb":
            with self.resting_a_thumb():
                self.hand.stroke(point)
                then()
            return
        self.hand.stroke(point, *([self.hand.near(point, 9), self.hand.near(point, 20)] if manner == "slip" else []))
        then()
        if manner == "double":
            self.hand.stroke(self.hand.near(point, 5), after=0.01 if repeats else self.any_of(0.1, 0.4), lasting=0.05)

    def resting_a_thumb(self):
        return self.hand.thumb_on((3, self.page.viewport_size["height"] / 2))

    def control(self, name):
        """The one in the open dialog, if there is one."""
        dialog = self.page.locator("dialog[open]")
        within = dialog if dialog.count() else self.page
        found = within.get_by_role("button", name=name).or_(within.get_by_role("link", name=name))
        return found.or_(within.get_by_role("checkbox", name=name)).first

    def press(self, name, then, manner=None):
        """`then` is a selector for what the press brings about, or a function that waits for it."""
        control = self.control(name)
        control.evaluate("node => node.scrollIntoView({block: 'center'})")
        box = control.bounding_box()
        repeats = control.get_attribute("data-repeats") is not None
        wait = then if callable(then) else lambda: expect(self.page.locator(then).first).to_be_attached()
        self.tap((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), wait, manner, repeats)

    def close(self, name="Close", manner=None):
        self.press(name, "body:not(:has(dialog[open]))", manner)

    def act(self, name, action, manner=None):
        self.press(name, lambda: self.means(action), manner)
        self.means()

    def reach(self, card):
        """Swipes until the card's head is in view, and gives a point on it."""
        for _ in range(20):
            felt, box = self.page.locator("#felt").bounding_box(), self.table.card(card).bounding_box()
            x, y, middle = box["x"] + box["width"] / 2, box["y"] + 12, felt["y"] + felt["height"] / 2
            if self.page.evaluate(IS_ON_BOARD, [x, y]) and abs(y - middle) < felt["height"] / 2 - 8:
                return x, y
            step = felt["height"] / 5 * (1 if y < middle else -1)
            self.hand.stroke((x, middle), (x + 3, middle + step), (x + 8, middle + 2 * step))
            self.did("a swipe to reach a card")
        raise AssertionError(f"{card} is out of reach")

    def any_move(self):
        """One to a foundation only if a tap makes it, as the foundations may have scrolled away."""
        while not (moves := [m for m in self.game["legal"] if m[3:] != "F" or m in self.game["taps"].values()]):
            self.act("Undo", "undo")
        return self.chance.choice(moves)

    def way_of(self, move):
        """Sideways, since up or down is a swipe, and any height in a column will do."""
        x, y = self.reach(move[:2])
        end = self.table.point_on(self.table.place_for(move))[0]
        return (x, y), (x + (30 if end > x else -30), y + 3), (end, y + 6)

    def play(self, move=None, manner=None):
        move = move or self.any_move()
        manner = manner or self.any_of("double", "slip", "thumb", "drag")
        if manner == "drag" or self.game["taps"][move[:2]] != move:
            way = self.way_of(move)
            with self.resting_a_thumb():
                self.hand.stroke(*way)
            self.means(move)
        else:
            self.tap(self.reach(move[:2]), lambda: self.means(move), manner)
            self.means()

    def rotate(self):
        size = self.page.viewport_size
        self.page.set_viewport_size({"width": size["height"], "height": size["width"]})
        self.wait_for_paint()
