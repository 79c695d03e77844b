from axe_playwright_python.sync_playwright import Axe

THEMES = ("green", "blue", "wine", "dark", "contrast")
_RULES = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def assert_accessible(page, themes=THEMES):
    """Axe finds nothing on the page as it stands, in any of the themes."""
    for index, theme in enumerate(themes):
        page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
        page.evaluate("document.getAnimations().forEach(animation => animation.finish())")
        only = {"type": "rule", "values": ["color-contrast", "link-in-text-block"]} if index else _RULES
        found = Axe().run(page, options={"runOnly": only, "resultTypes": ["violations"]}).response["violations"]
        assert not found, [(theme, each["id"], [node["html"] for node in each["nodes"]]) for each in found]
