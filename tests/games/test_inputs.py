import pytest
from django.utils import translation

from games.common.errors import RequestError
from games.inputs.actions import Action
from games.inputs.outbox import OutboxInput
from games.inputs.settings import SettingsInput

UNDO = {"action_id": "a", "version": 0, "type": "undo"}
RUN = {"ticket": "alaska.easy.chosen.3.0:", "version": 0, "actions": []}


@pytest.mark.parametrize(
    ("model", "data", "message"),
    [
        (Action, [], "Send a JSON object."),
        (Action, UNDO | {"column": True}, "'column' must be a whole number from 1 to 7."),
        (Action, UNDO | {"column": 1.5}, "'column' must be a whole number from 1 to 7."),
        (Action, UNDO | {"action_id": None}, "'action_id' must be text of 1 to 36 characters."),
        (Action, UNDO | {"colum": None}, "'colum' is not a field here. The fields are: action_id, version,"),
        (SettingsInput, {"zoom": True}, "'zoom' must be a number from 0.5 to 2."),
        (SettingsInput, {"sound": 1}, "'sound' must be true or false."),
        (SettingsInput, {"theme": "pink"}, "'theme' must be one of: green, blue,"),
        (OutboxInput, {"outbox": {}}, "'outbox' must be a list."),
        (OutboxInput, {"outbox": [RUN | {"actions": [3]}]}, "Send a JSON object."),
        (OutboxInput, {"outbox": [RUN | {"actions": [UNDO | {"steps": 0}]}]}, "'steps' must be a whole number from 1"),
        (OutboxInput, {"outbox": [RUN | {"wants_copy": True}]}, "'wants_copy' is not a field here."),
    ],
)
def test_an_error_names_the_field_and_what_it_should_hold(model, data, message):
    with pytest.raises(RequestError) as caught:
        model.parse(data)
    assert caught.value.code == "invalid"
    assert str(caught.value).startswith(message)


def test_an_error_is_in_the_readers_language():
    with translation.override("de"), pytest.raises(RequestError, match=r"column.*Zahl"):
        Action.parse(UNDO | {"column": 8})


def test_nulls_whole_floats_and_capitals_are_accepted():
    assert Action.parse(UNDO | {"type": " Undo ", "version": 0.0, "steps": None}) == Action.parse(UNDO)
    assert OutboxInput.parse({"outbox": [RUN | {"copy": None, "game": None}]}) == OutboxInput.parse({"outbox": [RUN]})
