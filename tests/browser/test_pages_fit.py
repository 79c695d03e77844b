"""The pages that are read fit narrow screens and large text."""

import pytest

from tests.browser.table import PHONE_ON_ITS_SIDE

# What sticks out of the screen, or out of its sheet, dialog or tile. A table in `.wide` scrolls by itself.
STICKING_OUT = """() => [document.documentElement, ...document.querySelectorAll(
    ".sheet, dialog[open], dialog[open] .whole, .figures > div, .diagram > div, .calendar th, .day")]
  .filter(node => node.scrollWidth > node.clientWidth + 1).map(node => node.outerHTML.slice(0, 90))"""


@pytest.fixture(scope="module")
def winner(server):
    script = server.script()
    script.win()
    view = script.start(daily=script.get("/api/daily/").json()["date"])
    while view["status"] != "won":
        view = script.act(view, move=script.post(f"/api/games/{view['id']}/hint/").json()["move"])
    view = script.start(deal="9" * 20, level="easy")
    script.act(view, move=view["legal"][0])
    yield script
    script.delete("/api/players/me/")  # other tests count the daily players


@pytest.mark.parametrize("text", ["106.25%", "160%"])  # ours, and ours in a browser set to 150%
@pytest.mark.parametrize("size", [{"width": 320, "height": 568}, PHONE_ON_ITS_SIDE], ids=["narrow", "sideways"])
def test_nothing_scrolls_sideways(visit, server, winner, size, text):
    page, found = visit("/rules/", size=size), {}
    page.context.add_cookies([{"name": "alaska_player", "value": winner.token, "url": server.url}])
    for path in ("/daily/", "/transfer/", "/rules/", "/stats/"):
        page.goto(path)
        page.evaluate("size => document.documentElement.style.fontSize = size", text)
        page.wait_for_timeout(100)  # charts follow their frames a moment later
        found[path] = page.evaluate(STICKING_OUT)
    page.evaluate("document.getElementById('transfer-code').textContent = 'WWWW-WWWW-WWWW'")
    page.evaluate("document.getElementById('recovery-code').value = 'WWWW-WWWW-WWWW-WWWW-WWWW'")
    for dialog in page.locator("dialog").all():
        dialog.evaluate("dialog => dialog.showModal()")
        found[dialog.get_attribute("id")] = page.evaluate(STICKING_OUT)
        dialog.evaluate("dialog => dialog.close()")
    assert {where: nodes for where, nodes in found.items() if nodes} == {}
