import pytest

from games.services import dailies


@pytest.fixture
def known_daily(monkeypatch):
    """Every daily is deal 3, whose lines are known."""
    monkeypatch.setattr(dailies, "graded_deal", lambda rules, band, digits: (3, 0.25))
