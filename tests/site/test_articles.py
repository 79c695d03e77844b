import re

import pytest

RULES = {
    "alaska": "the same suit and one rank higher or lower",
    "yukon": "the opposite colour and one rank lower",
    "russian": "the same suit and one rank lower",
}


@pytest.mark.parametrize(
    ("variant", "table", "figures"),
    [
        ("alaska", "/", ["5.08%", "85.3%", "100,000 deals", "48.6%", "4,000 simulated"]),
        ("yukon", "/yukon/", ["89.9%", "1,000 deals", "66.5%", "1,500 simulated"]),
        ("russian", "/russian/", ["6.7%", "20,000 deals", "5.1%", "12,000 simulated"]),
    ],
)
def test_an_article_has_its_own_rule_figures_and_table(server, variant, table, figures):
    assert f'href="/about/{variant}/"' in server.http.get("/rules/").text
    page = server.http.get(f"/about/{variant}/").text
    assert [name for name, rule in RULES.items() if rule in page] == [variant]
    assert [figure for figure in figures if figure not in page] == []
    assert set(re.findall(r'class="button primary" href="(.*?)"', page)) == {table}
