import pytest

from stats.templatetags.figures import percent


@pytest.mark.parametrize(("rate", "shown"), [(0.945, "95%"), (0.125, "13%"), (0.285, "29%"), (0.9449, "94%")])
def test_a_half_is_rounded_up_as_the_browser_rounds_it(rate, shown):
    assert percent(rate) == shown
