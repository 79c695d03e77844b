import pytest
from playwright.sync_api import expect

from tests.browser.access import assert_accessible
from tests.browser.table import PHONE
from tests.lines import WINNING_MOVES
from tests.server import PASSWORD, Server

TABLES_FIT = "[...document.querySelectorAll('.scroll')].every(each => each.scrollWidth <= each.clientWidth)"


@pytest.fixture
def site(tmp_path):
    with Server(tmp_path) as running:
        assert "alaska createsuperuser" in running.said
        running.add_staff()
        yield running


def test_the_dashboard_empty_then_with_games_whose_results_are_known(visit, site):
    page = visit("/admin/dashboard/", site=site, prepare=lambda page: page.clock.install())
    page.get_by_label("Username").fill("operator")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()
    expect(page.get_by_text("No games yet")).to_be_visible()
    assert_accessible(page, ["light", "dark"])

    one, two = site.script(), site.script()
    one.win()
    one.win()  # a repeat
    for player, order in [(one, {"level": "classic"}), (two, {"deal": "3"}), (two, {"level": "hard"})]:
        while not (view := player.start(**order))["legal"]:
            pass
        player.act(view, move=view["legal"][0])
    page.clock.fast_forward("00:11")
    expect(page.locator("#today dt + dd")).to_have_text(["2", "4", "1", "25.0%"])

    page.reload()
    figures = page.locator("#totals dt + dd").all_inner_texts()
    assert figures[:5] == ["4", "1", "0", "3", "25.0%"]
    assert figures[6] == str(WINNING_MOVES)
    expect(page.locator("#totals").get_by_title("4.6%–69.9%")).to_have_text("25.0%")
    page.get_by_text("More statistics").click()
    expect(page.get_by_role("row", name="Chosen")).to_contain_text("2150.0%")
    expect(page.get_by_role("row", name="Your site, all wins")).to_contain_text("100.0%")
    expect(page.locator("#growing .answer")).to_have_text("Nothing to compare with yet. 2 players.")
    expect(page.locator("#newcomers")).to_contain_text("Didn’t play0")
    page.wait_for_function("() => Object.keys(Chart.instances).length === document.querySelectorAll('canvas').length")
    assert page.evaluate("Chart.instances[1].data.datasets.map(set => set.data.at(-1))") == [4, 1]
    assert_accessible(page, ["light", "dark"])

    page.get_by_text("Filters and export").click()
    page.get_by_role("combobox", name="Level").select_option("hard")
    page.get_by_role("button", name="Apply").click()
    expect(page.locator("#totals dt + dd").first).to_have_text("1")
    assert "level=hard" in page.url
    page.set_viewport_size(PHONE)
    page.reload()
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]

    page.get_by_role("combobox", name="Level").select_option("easy")
    with page.expect_download() as export:
        page.get_by_text("Export details").click()
    assert "level=easy" in export.value.url
    assert export.value.suggested_filename.startswith("alaska-")
    page.get_by_role("button", name="Apply").click()
    page.wait_for_url("**level=easy**")
    page.go_back()
    expect(page.get_by_role("combobox", name="Level")).to_have_value("hard")

    page.get_by_role("link", name="30 days").click()
    page.locator("#tuning select").nth(2).select_option("1")
    page.get_by_role("button", name="Save").dblclick()
    expect(page.locator("#tuning .messagelist li")).to_be_in_viewport()
    expect(page.get_by_text("Dashed line")).to_contain_text("Hard: easier")
    page.get_by_text("More statistics").click()
    for width in (PHONE["width"], 1024):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(TABLES_FIT)
    for scheme, ink in [("light", "#b9c4bd"), ("dark", "#4b5852")]:
        page.emulate_media(color_scheme=scheme)
        page.wait_for_function("ink => Chart.instances[1]?.data.datasets[0].backgroundColor === ink", arg=ink)

    view = two.start(daily=two.get("/api/daily/").json()["date"])
    while view["status"] != "won":
        view = two.play(view, two.post(f"/api/games/{view['id']}/hint/").json()["plan"][:1])
    page.goto("/admin/stats/entry/")
    page.locator(".action-select").check()
    expect(page.locator(".action-counter")).to_have_text("1 of 1 selected")

    page.goto("/admin/dashboard/")
    page.context.clear_cookies()
    page.clock.fast_forward("00:11")
    expect(page.get_by_text("you are logged out")).to_be_visible()
