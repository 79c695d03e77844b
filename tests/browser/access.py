from axe_playwright_python.sync_playwright import Axe

THEMES = ("green", "blue", "wine", "dark", "contrast")
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]
_RUN = "runOnly => axe.run({runOnly, resultTypes: ['violations']}).then(results => results.violations)"


def assert_accessible(page, themes=THEMES):
    """Axe finds nothing on the page as it stands, in any of the themes."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Axe().axe_script)
    for index, theme in enumerate(themes):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
        only = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]} if index else _RULES
        found = page.evaluate(_RUN, only)
        assert not found, [(theme, each["id"], [node["html"] for node in each["nodes"]]) for each in found]
