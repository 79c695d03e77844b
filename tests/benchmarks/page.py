"""Visits on a slow link; taps and a long drag on a slow processor."""

import tempfile
import time
from collections import defaultdict
from itertools import pairwise

from games.engine.deals import deal
from games.engine.history import History
from games.engine.legal import legal_moves
from games.engine.rules import rules_for
from tests.benchmarks.timing import spread
from tests.browser.chromium import chromium
from tests.browser.proxy import Proxy
from tests.browser.table import STEADY, TABLET, Table
from tests.lines import WINNING_LINE
from tests.server import Server
from tests.services import eventually

SLOW_LINK = {"offline": False, "latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 93_750}
WHEN_PLAYABLE = """new MutationObserver(() => {
  if (document.querySelector("[data-card]")) window.playable ??= performance.now();
}).observe(document, {childList: true, subtree: true})"""
TIME_DRAWS = """() => {
  let released;
  addEventListener("pointerup", event => released = event.timeStamp, true);
  const drawn = () => requestAnimationFrame(() => {
    const { port1, port2 } = new MessageChannel();  // its message comes when the frame has been painted
    port1.onmessage = () => window.took ??= performance.now() - released;
    port2.postMessage(0);
  });
  for (const id of ["speech", "messages"])
    new MutationObserver(drawn).observe(document.getElementById(id), {childList: true, subtree: true});
}"""
RECORD_FRAMES = """window.frameTimes = [];
requestAnimationFrame(function note(time) { frameTimes.push(time); requestAnimationFrame(note); })"""


def visits(browser, site):
    """A first visit's bytes and requests up to the first card, its time, and a return visit's."""
    with browser.new_context(base_url=site.url, viewport=TABLET) as context:
        page, sizes = context.new_page(), []
        page.add_init_script(WHEN_PLAYABLE)
        session = context.new_cdp_session(page)
        session.send("Network.enable")
        session.send("Network.emulateNetworkConditions", SLOW_LINK)
        session.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
        page.goto("/")
        page.wait_for_selector("[data-card]")
        first = sum(sizes), len(sizes), page.evaluate("playable")
        Table(page).wait_for_reserve()
        eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
        page.goto("about:blank")
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")  # as after some time away
        page.goto("/")
        Table(page)
        return *first, page.evaluate("playable")


def tap_to_draw(browser, site, cut):
    """From the finger's release to the end of the frame that shows it, through a whole game."""
    with Proxy(site) as network, browser.new_context(base_url=network.url, viewport=TABLET) as context:
        context.add_init_script(STEADY)
        page = context.new_page()
        page.goto("/deal/3/")
        table = Table(page)
        table.wait_for_reserve()
        if cut:
            table.cut_off(network)
        context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.evaluate(TIME_DRAWS)
        times = defaultdict(list)

        def timed(kind, act, *arguments):
            page.evaluate("window.took = undefined")
            act(*arguments)
            times[kind].append(eventually(lambda: page.evaluate("window.took")))
            page.wait_for_timeout(300)

        for index, move in enumerate(WINNING_LINE):
            if index in (3, 6, 9):
                timed("refusal", table.drag, "KH-F")
                timed("restart", table.press, "Restart")
                timed("undo, redo", table.press, f"Back to my {index} moves")
            timed("win" if index == len(WINNING_LINE) - 1 else "move", table.drag, move)
            for tool in ("Undo", "Redo") if index % 8 == 1 and index < 50 else ():
                timed("undo, redo", table.press, tool)
        for kind, each in times.items():
            print(f"tap to draw, {'no network' if cut else 'online'}, {kind:11}", spread(each))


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
        sizes, requests, times, returns = zip(*(visits(browser, site) for _ in range(7)), strict=True)
        print(f"first load: {max(sizes) / 1000:.1f} KB in {max(requests)} requests; playable {spread(times)}")
        print(f"return visit: playable {spread(returns)}")
        for cut in (False, True):
            tap_to_draw(browser, site, cut)
        drag(browser, site)


if __name__ == "__main__":
    main()
