"""A seeded random walk through all that players can do, checked against a plain model."""

import pytest

pytest.register_assert_rewrite("tests.walk.walker")
