"""A first visit on a slow link, and a long drag on a slow processor."""

import tempfile
import time
from itertools import pairwise
from statistics import median

from games.engine.deals import deal
from games.engine.history import History
from games.engine.legal import legal_moves
from games.engine.rules import rules_for
from tests.benchmarks.timing import spread
from tests.browser.chromium import chromium
from tests.browser.table import TABLET, Table
from tests.server import Server

SLOW_LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
WHEN_PLAYABLE = """new MutationObserver(() => {
  if (document.querySelector("[data-card]")) window.playable ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""
RECORD_FRAMES = """window.frameTimes = [];
requestAnimationFrame(function note(time) { frameTimes.push(time); requestAnimationFrame(note); })"""


def first_visit(browser, site):
    with browser.new_context(base_url=site.url, viewport=TABLET) as context:
        page, sizes = context.new_page(), []
        page.add_init_script(WHEN_PLAYABLE)
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_LINK)
        session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        page.goto("/", wait_until="networkidle")
        Table(page)
        return sum(sizes), len(sizes), page.evaluate("playable")


def long_column():
    """A deal, and moves that pile at least 15 face-up cards in one column."""
    rules = rules_for("alaska", "classic")
    for number in range(1, 100):
        history, moves = History(deal(number)), []
        while len(moves) < 8 and (legal := legal_moves(rules, history.position)):
            moves.append(max(legal, key=lambda move: max(map(len, history.play(rules, move).position.columns))))
            history = history.play(rules, moves[-1])
            if any(len(c) - down >= 15 for c, down in zip(*history.position[:2], strict=True)):
                return number, [str(move) for move in moves]
    raise LookupError


def drag(browser, site):
    number, moves = long_column()
    page = browser.new_page(base_url=site.url, viewport=TABLET)
    page.goto(f"/deal/{number}/")
    table = Table(page)
    table.play_elsewhere(moves)
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    x, y = table.point_on(table.card(max(table.columns(), key=len)[-15]))
    page.mouse.move(x, y)
    page.mouse.down()
    page.evaluate(RECORD_FRAMES)
    for step in range(300):
        page.mouse.move(100 + 5 * abs(step % 240 - 120), y + step)
    assert len(table.marked("held")) == 15
    times = page.evaluate("frameTimes")
    gaps = [later - earlier for earlier, later in pairwise(times)]
    print(f"15-card drag: {1000 * len(gaps) / sum(gaps):.1f} frames a second; between frames {spread(gaps)}")


def main():
    with tempfile.TemporaryDirectory() as folder, Server(folder) as site, chromium() as browser:
        time.sleep(5)  # for the solver to load
        sizes, requests, times = zip(*(first_visit(browser, site) for _ in range(7)), strict=True)
        print(f"first load: {median(sizes) / 1000:.1f} KB in {max(requests)} requests; playable {spread(times)}")
        drag(browser, site)


if __name__ == "__main__":
    main()
