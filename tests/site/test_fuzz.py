"""Generated input, against a real server. Its fixture also fails on any traceback in the log."""

import json
from contextlib import suppress

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from hypothesis.errors import Unsatisfiable
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from games.common.errors import STATUS
from games.inputs.actions import KINDS
from tests.server import ask, hear

ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=5,
)
NEARLY_ACTIONS = st.fixed_dictionaries(
    {"action_id": st.text(min_size=1, max_size=36), "type": st.sampled_from(list(KINDS)) | ANY_JSON},
    optional={
        "move": st.from_regex(r"[A2-9TJQK][CDHS]-([A2-9TJQK][CDHS]|E|F)", fullmatch=True) | ANY_JSON,
        **dict.fromkeys(["version", "column", "steps", "active_ms"], st.integers(-1, 8) | ANY_JSON),
    },
)


@pytest.mark.slow
def test_no_request_gets_a_500_or_a_reply_outside_the_schema(server):
    operations = [each.ok() for each in schemathesis.openapi.from_url(f"{server.url}/api/schema/").get_all_operations()]
    assert len(operations) >= 20
    for operation in operations:
        for mode in schemathesis.GenerationMode:
            fuzz(server.script(), operation.as_strategy(mode))


def fuzz(player, cases):
    game_id = player.start(deal="3")["id"]

    @settings(max_examples=15, suppress_health_check=list(HealthCheck))
    @given(cases, st.booleans())
    def answered(case, own_game):
        if own_game and "game_id" in case.path_parameters:
            case.path_parameters["game_id"] = game_id
        response = case.call(headers=player.headers)
        checks = [not_a_server_error, status_code_conformance, response_schema_conformance]
        case.validate_response(response, checks=checks)

    with suppress(Unsatisfiable):  # a request that takes no input cannot be made wrong
        answered()


def test_no_message_closes_a_socket_or_goes_unanswered(server):
    player = server.script()
    view = player.start(deal="3")
    with server.game_socket(player, view) as socket:
        hear(socket)

        @settings(max_examples=400)
        @given(NEARLY_ACTIONS | ANY_JSON.map(json.dumps) | st.text() | st.binary(), st.booleans())
        def answered(message, legal):
            if isinstance(message, dict):
                message = {"version": view["version"], **message}
                message |= {"type": "move", "move": view["legal"][0]} if legal and view["legal"] else {}
            answer = ask(socket, message)
            assert answer.get("error", {"code": "illegal"})["code"] in STATUS.keys() - {"unavailable", "internal"}
            view.update(answer["game"])

        answered()
    assert view == player.read(view)
    assert view["version"] > 0
