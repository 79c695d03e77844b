import pytest

from tests.browser.access import assert_accessible
from tests.browser.table import DESKTOP, SMALL_PHONE
from tests.lines import WINNING_LINE

both_sizes = pytest.mark.parametrize(
    "size", [SMALL_PHONE, pytest.param(DESKTOP, marks=pytest.mark.slow)], ids=["phone", "desktop"]
)


@both_sizes
def test_the_table_and_every_dialog(open_table, size):
    table = open_table(size=size, settings={})
    assert_accessible(table.page)
    table.press("Hint")
    table.expect_notice("Play it")
    assert_accessible(table.page)
    table.page.keyboard.press("m")
    table.page.keyboard.press("Escape")
    for dialog in table.page.locator("dialog:not(#won)").all():
        dialog.evaluate("dialog => dialog.showModal()")
        assert_accessible(table.page)
        dialog.evaluate("dialog => dialog.close()")
    table.play_elsewhere(WINNING_LINE)
    table.expect_win()
    assert_accessible(table.page)


@both_sizes
@pytest.mark.parametrize("path", ["/rules/", "/nowhere/", "/daily/", "/stats/", "/transfer/"])
def test_pages(visit, path, size):
    page = visit(path, size=size)
    assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") == size["width"]
