"""The server's CPU for a first visit: the requests that Chromium makes are recorded, then sent again and again.

The visit asks for Classic, since grading a deal for the pool is background work that both releases share.
"""

import re
import time

import httpx

from tests.benchmarks.release import programs, serving
from tests.browser.chromium import chromium

VISITS = 150


def record(browser, site):
    """The requests up to the first card, and all of them."""
    with browser.new_context(base_url=site.url) as context:
        requests, page = [], context.new_page()
        context.on("request", lambda each: requests.append((each.method, each.url, each.post_data)))
        page.on("websocket", lambda socket: requests.append(("SOCKET", socket.url, None)))
        page.goto("/?level=classic")
        page.wait_for_selector("[data-card]")
        page.wait_for_timeout(3000)
    dealt = next(at for at, (_, url, _) in enumerate(requests) if re.search("/api/(seat|games)/$", url))
    first = [each for at, each in enumerate(requests) if at <= dealt or re.search(r"/static/bundles/.*\.js$", each[1])]
    # The browser's cache answers a second request for a hashed file.
    sent = [
        each
        for at, each in enumerate(requests)
        if not re.search("/static/|/messages", each[1]) or each not in requests[:at]
    ]
    return list(dict.fromkeys(first)), sent


def visit(site, requests, game=None):
    with httpx.Client(trust_env=False, verify=False, headers={"Accept-Encoding": "gzip, br"}) as browser:
        for method, url, body in requests:
            if method == "SOCKET":
                cookie = {"Cookie": f"alaska_player={browser.cookies['alaska_player']}"}
                with site.socket(f"/ws/games/{game}/", cookie, origin=site.url) as socket:
                    socket.recv()
                continue
            csrf = {"X-CSRFToken": browser.cookies.get("csrftoken", "")}
            reply = browser.request(method, url, content=body, headers=csrf).raise_for_status()
            if found := method == "POST" and re.search(r'"id":"(\d+)"', reply.text):
                game = found[1]


def main():
    for name, program in programs().items():
        with serving(program) as site:
            with chromium() as browser:
                recorded = record(browser, site)
            time.sleep(3)
            for what, requests in zip(("to the first card", "with all that follows"), recorded, strict=True):
                visit(site, requests)
                before = site.cpu_seconds()
                for _ in range(VISITS):
                    visit(site, requests)
                took = 1000 * (site.cpu_seconds() - before) / VISITS
                print(f"{name:6} {what:22} {len(requests):3} requests {took:5.1f} ms of CPU")


if __name__ == "__main__":
    main()
