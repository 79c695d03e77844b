import pytest


@pytest.fixture
def seat(script, client, clock):
    """POST /api/seat/, as a browser that holds the cookie of `script`'s player."""
    client.cookies["alaska_player"] = script.token
    return lambda **body: client.post("/api/seat/", body, "application/json")
