"""Three real browsers behind the same few verbs. Playwright drives only its own builds of Firefox and WebKit.

`run` takes an expression and awaits it. `stroke` presses at the first point, and lets go at the last.
"""

import base64
import itertools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx
from websockets.sync.client import connect

from tests.browser import chromium as playwright
from tests.conftest import missing
from tests.services import eventually, is_listening

SIZE = {"width": 1180, "height": 820}
# Firefox's own calls home are no part of the test.
FIREFOX_PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0}


def require(program, package):
    if not shutil.which(program):
        missing(f"No {program} found: install it (apt install {package})")


@contextmanager
def running(command, folder):
    """With the folder as its home, and in a process group of its own so that its children end with it."""
    env = {name: value for name, value in os.environ.items() if not re.match("XDG_|WAYLAND_|.*_proxy", name, re.I)}
    env |= {"HOME": str(folder), "TMPDIR": str(folder)}
    with (folder / "browser.log").open("w") as log:
        process = subprocess.Popen(command, env=env, stdout=log, stderr=log, start_new_session=True)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait(30)


def mouse_actions(points):
    first, *rest = ({"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in points)
    actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
    return [{"type": "pointer", "id": "mouse", "parameters": {"pointerType": "mouse"}, "actions": actions}]


class Chromium:
    def __init__(self, page):
        self.page = page
        self.go, self.reload, self.run, self.screenshot = page.goto, page.reload, page.evaluate, page.screenshot

    def stroke(self, first, *rest):
        self.page.mouse.move(*first)
        self.page.mouse.down()
        for point in rest:
            self.page.mouse.move(*point)
        self.page.mouse.up()


@contextmanager
def chromium(folder):
    if not playwright.find_chromium():
        missing(playwright.HOW_TO_GET_IT)
    with playwright.chromium(*playwright.FOR_SPEED) as browser:
        yield Chromium(browser.new_page(viewport=SIZE))


class Firefox:
    """By WebDriver BiDi, which is built in. Debian has no geckodriver."""

    def __init__(self, connection):
        self.connection, self.ids = connection, itertools.count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", context=self.context, viewport=SIZE)

    def send(self, method, **params):
        self.connection.send(json.dumps({"id": next(self.ids), "method": method, "params": params}))
        reply = json.loads(self.connection.recv(timeout=60))
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    def reload(self):
        self.send("browsingContext.reload", context=self.context, wait="complete")

    def run(self, expression):
        as_json = f"(async () => JSON.stringify(await ({expression}) ?? null))()"
        reply = self.send("script.evaluate", expression=as_json, target={"context": self.context}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def stroke(self, *points):
        self.send("input.performActions", context=self.context, actions=mouse_actions(points))

    def screenshot(self):
        return base64.b64decode(self.send("browsingContext.captureScreenshot", context=self.context)["data"])


@contextmanager
def firefox(folder):
    require("firefox-esr", "firefox-esr")
    preferences = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items())
    (folder / "user.js").write_text("".join(preferences))
    with running(["firefox-esr", "--headless", "--profile", folder, "--remote-debugging-port", "0"], folder):
        said = eventually(lambda: re.search(r"listening on (ws://\S+)\n", (folder / "browser.log").read_text()))
        with connect(f"{said[1]}/session", proxy=None, max_size=None) as connection:
            yield Firefox(connection)


class WebKit:
    """By classic WebDriver. The driver starts its own MiniBrowser, with `--automation`."""

    def __init__(self, http):
        self.http, self.session = http, "/session"
        self.session += "/" + self.send("", capabilities={})["sessionId"]
        self.send("/window/rect", **SIZE)

    def send(self, path, method="POST", **body):
        reply = self.http.request(method, self.session + path, json=body if method == "POST" else None)
        assert reply.is_success, reply.text
        return reply.json()["value"]

    def go(self, url):
        self.send("/url", url=url)

    def reload(self):
        self.send("/refresh")

    def run(self, expression):
        return self.send("/execute/sync", script=f"return ({expression})", args=[])

    def stroke(self, *points):
        self.send("/actions", actions=mouse_actions(points))

    def screenshot(self):
        return base64.b64decode(self.send("/screenshot", "GET"))


@contextmanager
def webkit(folder):
    require("WebKitWebDriver", "webkit2gtk-driver")
    require("xvfb-run", "xvfb xauth")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with running(["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"], folder):
        eventually(lambda: is_listening(port))
        with httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60, trust_env=False) as http:
            yield WebKit(http)
