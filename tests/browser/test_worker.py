"""The service worker when something else answers at the site's address, and devices whose player has been deleted."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.http import HttpResponse
from playwright.sync_api import expect

from games.common import tokens
from tests.browser.table import Table
from tests.lines import WINNING_LINE
from tests.services import eventually

CACHED_TABLE = "async () => (await caches.match('/', {ignoreVary: true}))?.text()"
REGISTRATIONS = "async () => (await navigator.serviceWorker.getRegistrations()).length"
DATABASES = "async () => (await indexedDB.databases()).length"


@pytest.fixture
def answer_with(network):
    """Puts another server at the site's address. It gives every path one status, except for a redirect's target."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200 if self.path == "/elsewhere/" else other.status)
            self.send_header("Location", "/elsewhere/")
            self.send_header("Cache-Control", "no-store")
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(b"<h1>Another site</h1>")

        def log_message(self, *arguments):
            pass

    def switch(status):
        other.status, network.site = status, SimpleNamespace(port=other.server_port)
        network.mend()

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as other:
        threading.Thread(target=other.serve_forever, args=[0.01], daemon=True).start()
        yield switch
        other.shutdown()


@pytest.fixture
def table(open_table, network):
    table = open_table(site=network, service_workers="allow")
    eventually(lambda: table.page.evaluate("navigator.serviceWorker.controller?.state === 'activated'"))
    return table


@pytest.mark.parametrize("status", [200, 301, 302, 401, 404, 410])
def test_another_site_appears_and_unsent_moves_wait_for_this_one(table, network, server, answer_with, status):
    page = table.page
    table.cut_off(network)
    table.play(WINNING_LINE[:1])
    page.goto("about:blank")
    answer_with(status)
    page.goto("/", wait_until="commit")
    expect(page.get_by_role("heading", name="Another site")).to_be_visible()
    assert (page.evaluate(REGISTRATIONS), page.evaluate("caches.keys()")) == (0, [])
    network.site = server
    network.mend()
    page.goto("/")
    assert Table(page).log() == WINNING_LINE[:1]


def test_a_proxy_whose_site_is_down_leaves_the_table_playable(table, answer_with):
    answer_with(502)
    for move in WINNING_LINE[:2]:
        table.page.goto("/")
        Table(table.page, online=False).play([move])
    table.expect_moves(2)
    assert table.page.evaluate(REGISTRATIONS) == 1


def test_a_page_that_is_not_ours_is_never_cached(open_table, network):
    network.rewrite = (b"Alaska-Site: ", b"Other-Thing: ")
    page = open_table(site=network, service_workers="allow").page
    outcome = """async () => {
      const worker = (await navigator.serviceWorker.register("/worker.js")).installing;
      while (worker?.state === "installing") await new Promise(resolve => worker.onstatechange = resolve);
    }"""
    page.evaluate(outcome)
    assert page.evaluate("caches.keys()") == []


def test_an_emptied_cache_is_refilled(table, network):
    page = table.page
    page.evaluate("async () => { for (const name of await caches.keys()) await caches.delete(name) }")
    page.goto("/")
    eventually(lambda: page.evaluate(CACHED_TABLE))
    network.cut()
    page.goto("/")
    Table(page, online=False).play(WINNING_LINE[:1])
    table.expect_moves(1)


def test_only_a_failed_request_gets_the_offline_page(table, network):
    page = table.page
    # Every timer in the worker fires at once, as if the page had taken longer than any time limit.
    page.context.service_workers[0].evaluate("() => { self.setTimeout = (callback) => callback() }")
    page.goto("/privacy/")
    expect(page.get_by_role("heading", level=1)).to_have_text("Privacy")
    network.cut()
    page.goto("/stats/")
    expect(page.get_by_role("heading", level=1)).to_have_text("You are offline")


@pytest.mark.parametrize("contact", ["a page", "a cached page", "a request", "the table"])
def test_a_deleted_players_other_device_is_cleared_at_its_first_contact(table, server, contact):
    page = table.page
    table.play(WINNING_LINE[:1])
    table.choose("Dark")
    page.goto("/stats/" if contact == "a request" else "about:blank")
    page.context.add_cookies([{"name": "django_language", "value": "en", "url": server.url}])
    server.http.delete("/api/players/me/", headers={"Authorization": f"Bearer {table.cookie('alaska_player')}"})
    if contact == "a request":
        table.press("Play on another device")
    elif contact != "the table":
        page.goto("/privacy/" if contact == "a page" else "/rules/")
    if contact != "the table":
        harmless = {"csrftoken", "alaska_previous_player"}  # The second holds a token that no longer works.
        eventually(lambda: {cookie["name"] for cookie in page.context.cookies()} <= harmless)
        assert (page.evaluate(DATABASES), page.evaluate("localStorage.settings")) == (0, None)
    page.goto("/")
    table.expect_notice("starting as a new player")
    table.expect_moves(0)
    assert "django_language" not in {cookie["name"] for cookie in page.context.cookies()}


def test_an_outage_is_not_taken_for_a_deletion(rf, monkeypatch):
    def fail(token):
        raise OperationalError

    request = rf.get("/", headers={"Cookie": "alaska_player=token"})
    respond = tokens.maintain_player_cookie(lambda request: HttpResponse())
    monkeypatch.setattr(tokens, "player_id_for", fail)
    assert respond(request).cookies["alaska_player"].value == "token"
    monkeypatch.setattr(tokens, "player_id_for", lambda token: None)
    response = respond(request)
    assert (response.cookies["alaska_owner"].value, response["Cache-Control"]) == ("deleted", "private")
