import pytest

from tests.conftest import missing
from tests.services import Postgres, Redis, find


def running(service):
    if not find(service.program):
        missing(f"{service.program} is not installed (apt install postgresql redis-server)")
    with service() as started:
        yield started


@pytest.fixture(scope="module")
def postgres():
    """The module's own, so that its tests may stop it."""
    yield from running(Postgres)


@pytest.fixture(scope="module")
def redis():
    yield from running(Redis)
