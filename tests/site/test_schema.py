"""The OpenAPI schema, beside the replies. test_fuzz.py checks every status and shape that it meets."""

import pytest
from django.test import Client
from drf_spectacular.generators import SchemaGenerator

from games.common import limits
from tests.players import action


@pytest.fixture(scope="module")
def operations():
    paths = SchemaGenerator().get_schema(public=True)["paths"]
    return {
        operation["operationId"]: {"method": method.upper(), "path": path, **operation}
        for path, methods in paths.items()
        for method, operation in methods.items()
    }


def send(operation, view, headers):
    path = operation["path"].format(game_id=view["id"], date="2026-03-10", number="1", circle_id=1, member_id=1)
    return Client().generic(operation["method"], path, headers=headers)


def test_a_token_is_asked_for_exactly_where_one_is_needed(script, operations):
    view = script.start(deal="1")
    for name, operation in operations.items():
        is_open = {} in operation.get("security", [{}])
        assert (send(operation, view, {}).status_code != 401) == is_open, name


def test_a_body_is_required_exactly_where_an_empty_one_is_refused(script, operations):
    view = script.start(deal="1")
    for name, operation in operations.items():
        if "requestBody" in operation:
            refused = send(operation, view, script.headers).status_code == 400
            assert operation["requestBody"].get("required", False) == refused, name


def test_a_refused_action_has_the_fields_that_the_schema_promises(script, operations):
    view = script.start(deal="1")
    for body in (action(view, move="AS-F"), action(view, "undo", version=5)):
        response = script.submit(view, body)
        shape = operations["act"]["responses"][str(response.status_code)]["content"]["application/json"]["schema"]
        assert set(shape["required"]) == set(response.json()) == {"action_id", "error", "game"}


def test_whatever_is_throttled_says_so_in_the_schema(script, operations, rate_limits, monkeypatch):
    view = script.start(deal="1")
    for limit in vars(limits).values():
        if isinstance(limit, limits.Limit):
            monkeypatch.setattr(limit, "most", 0)
    others = {name: operation for name, operation in operations.items() if name != "delete_player"}
    throttled = [name for name in others if send(others[name], view, script.headers).status_code == 429]
    assert {"act", "hint", "start_game"} < set(throttled)
    assert [name for name in throttled if "429" not in operations[name]["responses"]] == []


def test_anything_may_find_the_database_away(operations):
    assert [name for name, operation in operations.items() if "503" not in operation["responses"]] == []
