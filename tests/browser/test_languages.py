import pytest
from playwright.sync_api import expect

from tests.browser.test_offline import kept_for_offline

NARROW = {"width": 320, "height": 568}
STICKING_OUT = """() => [document.documentElement, ...document.querySelectorAll(
    ".bar, .tools, .tools button, .sheet, dialog[open], .won-panel, .figures > div")]
  .filter(node => node.scrollWidth > node.clientWidth + 1).map(node => node.outerHTML.slice(0, 90))"""


@pytest.mark.parametrize("locale", ["de", "fr", "es"])
def test_the_longer_words_fit_on_a_narrow_phone(open_table, locale):
    table = open_table(size=NARROW, locale=locale)
    page = table.page
    table.play(["4C-5C"])
    found = {"table": page.evaluate(STICKING_OUT)}
    for dialog in page.locator("dialog").all():
        dialog.evaluate("dialog => dialog.showModal()")
        found[dialog.get_attribute("id")] = page.evaluate(STICKING_OUT)
        dialog.evaluate("dialog => dialog.close()")
    for path in (
        "/lesson/",
        "/rules/",
        "/daily/",
        "/stats/",
        "/circles/",
        "/privacy/",
        f"/games/{table.view()['id']}/replay/",
    ):
        page.goto(path)
        found[path] = page.evaluate(STICKING_OUT)
    assert {where: nodes for where, nodes in found.items() if nodes} == {}


@pytest.mark.parametrize("locale", ["en", "fr"])
def test_the_bar_fits_on_a_small_phone_on_its_side(open_table, locale):
    table = open_table(size={"width": 568, "height": 320}, locale=locale)
    table.page.evaluate("moves.textContent = wins.textContent = '188'")
    assert table.page.evaluate(STICKING_OUT) == []


def test_a_chosen_language_takes_over_and_is_there_offline(open_table, network):
    table = open_table(site=network, locale="de", service_workers="allow")
    page = table.page
    expect(table.card("4C")).to_have_attribute("aria-label", "Kreuz-4")
    kept_for_offline(page)
    page.locator('[data-open="settings"]').first.click()
    page.locator("#language").select_option("fr")
    expect(table.card("4C")).to_have_attribute("aria-label", "le 4 de trèfle")
    table.cut_off(network)
    page.reload()
    table.settle()
    table.tap("KS")
    expect(page.locator("#remark")).to_contain_text("roi de pique")
