import json

import pytest

from tests.browser.chromium import FOR_SPEED, HOW_TO_GET_IT, chromium, find_chromium
from tests.browser.proxy import Proxy
from tests.browser.table import DESKTOP, STEADY, Table
from tests.conftest import missing


@pytest.fixture(scope="package")
def browser():
    if not find_chromium():
        missing(HOW_TO_GET_IT)
    with chromium(*FOR_SPEED) as running:
        yield running


@pytest.fixture
def visit(browser, server):
    """Opens a page as a new visitor. A `steady` one never taps twice by mistake, however quick the test.

    Any error in its console fails the test, but for a request's status.
    """
    contexts, errors = [], []

    def open_page(path, size=DESKTOP, site=server, prepare=None, motion=False, settings=None, steady=True, **options):
        motion = "no-preference" if motion else "reduce"
        options = {"service_workers": "block", **options}  # keeping the pages would double each visit's requests
        context = browser.new_context(base_url=site.url, viewport=size, reduced_motion=motion, **options)
        contexts.append(context)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", lambda message: message.type == "error" and errors.append(message.text))
        stored = json.dumps(json.dumps({"welcomed": True} if settings is None else settings))
        context.add_init_script(f"if (location.host) try {{ localStorage.settings ??= {stored} }} catch {{}}")
        if steady:
            context.add_init_script(STEADY)
        page = context.new_page()
        if prepare:
            prepare(page)
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert [
        error for error in errors if not error.startswith(("Failed to load resource", "WebSocket connection"))
    ] == []


@pytest.fixture
def open_table(visit):
    return lambda path="/deal/3/", **options: Table(visit(path, **options))


@pytest.fixture
def network(server):
    with Proxy(server) as proxy:
        yield proxy
