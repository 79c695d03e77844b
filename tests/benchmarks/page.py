"""Visits on a slow link; taps and a long drag on a slow processor."""

import tempfile
import time
from collections import defaultdict
from itertools import pairwise

from tests.benchmarks.timing import spread
from tests.browser.chromium import chromium
from tests.browser.proxy import Proxy
from tests.browser.stocked import stocked_server, transferred_bytes
from tests.browser.table import LAPTOP, SHORT_PHONE, STEADY, TABLET, Table
from tests.lines import WINNING_LINE, long_column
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
  document.getElementById("board").addEventListener("drawn", drawn);
  new MutationObserver(drawn).observe(document.getElementById("remark"), {childList: true});
}"""
AIM = """selector => {
  window.took = undefined;
  const {x, y, width} = document.querySelector(selector).getBoundingClientRect();
  return [x + width / 2, y + 8];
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
        table = Table(page)
        with page.expect_response("**/api/reserves/") as reserve:
            table.play_any_move()
        deals = len(table.wait_for_reserve())
        print(f"reserve: {transferred_bytes(reserve.value.request) / 1000:.1f} KB for {deals} deals")
        eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
        page.goto("about:blank")
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")  # as after some time away
        page.goto("/")
        Table(page)
        return *first, page.evaluate("playable")


def tap_to_draw(browser, site, size, cut):
    """From the finger's release to the end of the frame that shows it, through a whole game at four taps a second."""
    options = {"viewport": size, "has_touch": True, "is_mobile": True}
    with Proxy(site) as network, browser.new_context(base_url=network.url, **options) as context:
        context.add_init_script(STEADY)
        page = context.new_page()
        page.goto("/deal/3/")
        table = Table(page)
        eventually(lambda: page.evaluate("navigator.serviceWorker.controller !== null"))
        if cut:
            table.cut_off(network)
        session = context.new_cdp_session(page)
        session.send("Emulation.setCPUThrottlingRate", {"rate": 4})
        page.evaluate(TIME_DRAWS)
        times = defaultdict(list)

        def timed(kind, selector):
            x, y = page.evaluate(AIM, selector)
            for event, seconds in [("touchStart", 0.06), ("touchEnd", 0.19)]:
                session.send("Input.dispatchTouchEvent", {"type": event, "touchPoints": [{"x": x, "y": y}]})
                time.sleep(seconds)
            times[kind].append(eventually(lambda: page.evaluate("window.took")))

        for index, move in enumerate(WINNING_LINE):
            if index == 1:
                timed("refusal", "[data-card=KH]")
            if index % 5 == 3:
                timed("Restart", "#restart")
                timed("back again", "#offers button")
            timed("move", f'[data-card="{move[:2]}"]')
            for tool in ("#undo", "#redo") if index % 3 == 1 and index < len(WINNING_LINE) - 1 else ():
                timed("Undo, Redo", tool)
        page.locator("#won-title").wait_for()
        for kind, each in times.items():
            print(f"tap to frame, {size['width']} wide, {'no network' if cut else 'online'}, {kind:10}", spread(each))


def drag(browser, site):
    number, moves = long_column(15)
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
    with tempfile.TemporaryDirectory() as folder, stocked_server(folder) as site, chromium() as browser:
        time.sleep(5)  # for the solver to load
        sizes, requests, times, returns = zip(*(visits(browser, site) for _ in range(7)), strict=True)
        print(f"first load: {max(sizes) / 1000:.1f} KB in {max(requests)} requests; playable {spread(times)}")
        print(f"return visit: playable {spread(returns)}")
        for size, cut in [(SHORT_PHONE, False), (SHORT_PHONE, True), (LAPTOP, False)]:
            tap_to_draw(browser, site, size, cut)
        drag(browser, site)


if __name__ == "__main__":
    main()
