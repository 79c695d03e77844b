"""The base class of every input, the field types that inputs share, and the wording of validation errors."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import Annotated, Any, Self

import orjson
from django.utils.translation import gettext as _
from pydantic import BaseModel, BeforeValidator, ConfigDict, GetPydanticSchema, ValidationError, model_validator
from pydantic_core import ErrorDetails, core_schema

from games.common.errors import RequestError
from games.engine.messages import Malformed

JsonSchema = dict[str, Any]


def parse_json(text: str | bytes) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError as error:
        raise RequestError("invalid", _("That is not valid JSON: %s.") % error) from None


class Input(BaseModel):
    """Unknown fields are refused, null counts as left out, and neither `true` nor `"1"` is a number.

    A validator that has a message of its own raises RequestError, which pydantic lets through.
    """

    model_config = ConfigDict(extra="forbid", strict=True, frozen=True)

    @classmethod
    def parse(cls, data: Any) -> Self:
        """Validates decoded JSON, and raises a RequestError for the first problem."""
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            raise _request_error(json_schema(cls), error.errors()[0]) from None
        except Malformed as error:
            raise RequestError.of(error) from None

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: Any) -> Any:
        if isinstance(data, dict) and None in data.values():
            known = json_schema(cls)["properties"]
            return {name: value for name, value in data.items() if value is not None or name not in known}
        return data


def _float_to_int(value: Any) -> Any:
    return int(value) if type(value) is float and value.is_integer() else value


def _int_to_str(value: Any) -> Any:
    return str(value) if type(value) is int else value


def _normalize_choice(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


# JSON does not tell 3.0 from 3. Put this after a field's bounds, so that they appear in the JSON schema.
ALLOW_WHOLE_FLOAT = BeforeValidator(_float_to_int)
# Text that a person typed. It has no length limit here, because the code that reads it gives a friendlier error.
FreeText = Annotated[str, BeforeValidator(_int_to_str)]


def one_of(choices: Iterable[str]) -> GetPydanticSchema:
    """Annotates a field that holds one of the choices, in any case and with any spaces around it."""
    schema = core_schema.no_info_before_validator_function(_normalize_choice, core_schema.literal_schema([*choices]))
    return GetPydanticSchema(lambda source, handler: schema.copy())


def parsed_by(parse: Callable[[str], Any], max_length: int) -> GetPydanticSchema:
    """Annotates a field that is sent as text, and holds what `parse` returns for that text."""
    text = core_schema.str_schema(min_length=1, max_length=max_length)
    schema = core_schema.no_info_after_validator_function(parse, text)
    return GetPydanticSchema(lambda source, handler: core_schema.no_info_before_validator_function(_int_to_str, schema))


@cache
def json_schema(model: type[Input]) -> JsonSchema:
    """The model's schema in the dialect of OpenAPI 3.0, with nested models written out in place."""
    root = model.model_json_schema()

    def convert(schema: JsonSchema) -> JsonSchema:
        if "$ref" in schema:
            return convert(root["$defs"][schema["$ref"].rpartition("/")[2]])
        if "anyOf" in schema:  # The only unions in inputs are optional fields, `X | None`.
            return convert(schema["anyOf"][0])
        result = {key: value for key, value in schema.items() if key not in ("$defs", "title", "description")}
        if "const" in result:
            result["enum"] = [result.pop("const")]
        if "items" in result:
            result["items"] = convert(result["items"])
        if "properties" in result:
            result["properties"] = {name: convert(field) for name, field in result["properties"].items()}
        return result

    return convert(root)


def _request_error(schema: JsonSchema, error: ErrorDetails) -> RequestError:
    """Turns one of pydantic's errors into a translated sentence."""
    path = list(error["loc"])
    unknown = str(path.pop()) if error["type"] == "extra_forbidden" else None
    for key in path:
        schema = schema["items"] if isinstance(key, int) else schema["properties"][key]
    if unknown is not None:
        message = _("'%(name)s' is not a field here. The fields are: %(known)s.")
        return RequestError("invalid", message % {"name": unknown[:40], "known": ", ".join(schema["properties"])})
    if schema["type"] == "object":
        return RequestError("invalid", _("Send a JSON object."))
    if error["type"] == "too_long":  # Pydantic uses this type for lists only.
        message = _("'%(name)s' may have at most %(most)d items.")
        return RequestError("too_large", message % {"name": path[-1], "most": schema["maxItems"]})
    return invalid_field([key for key in path if isinstance(key, str)][-1], schema)


def invalid_field(name: str, schema: JsonSchema) -> RequestError:
    """The error for a missing or wrong value. It says all that the field's schema requires."""
    values = {"name": name, "least": schema.get("minimum"), "most": schema.get("maximum")}
    match schema:
        case {"enum": choices}:
            message = _("'%(name)s' must be one of: %(choices)s.") % {"name": name, "choices": ", ".join(choices)}
        case {"type": "integer"}:
            message = _("'%(name)s' must be a whole number from %(least)d to %(most)d.") % values
        case {"type": "number"}:
            message = _("'%(name)s' must be a number from %(least)g to %(most)g.") % values
        case {"type": "boolean"}:
            message = _("'%s' must be true or false.") % name
        case {"type": "array", "minItems": 1}:
            message = _("'%s' must be a list that is not empty.") % name
        case {"type": "array"}:
            message = _("'%s' must be a list.") % name
        case {"maxLength": longest}:
            message = _("'%(name)s' must be text of 1 to %(longest)d characters.") % {"name": name, "longest": longest}
        case _:
            message = _("'%s' must be text.") % name
    return RequestError("invalid", message)
