"""Builds the OpenAPI schema from the input models and the TypedDicts of replies."""

from collections.abc import Callable, Collection
from typing import Any

from django.http import HttpRequest, HttpResponse
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from games.common import queues
from games.common.errors import ErrorReply
from games.common.tokens import PLAYER_COOKIE
from games.inputs.base import Input, json_schema

_DESCRIPTIONS = {
    200: "The request succeeded.",
    201: "The object was created.",
    204: "The request succeeded. The reply has no body.",
    400: "The request is not valid.",
    401: "The token is missing or invalid, or the CSRF check failed.",
    404: "The object does not exist, or the caller may not see it.",
    409: "The game is at a different version. The reply has its current state.",
    413: "The request exceeds a size limit.",
    422: "The rules do not allow this.",
    429: "There were too many requests. Wait for the number of seconds in `retry_after`.",
    500: "The server had a fault. Retrying will not help.",
    503: "The server cannot reach its database. Send the same request again.",
}


class Schema(AutoSchema):
    def get_tags(self) -> list[str]:
        return [self.path.split("/")[2]]

    def get_auth(self) -> list[dict[str, Any]]:
        schemes = super().get_auth()
        # In OpenAPI, an empty requirement means that authentication is optional.
        return [*schemes, {}] if schemes and not self.view.permission_classes else schemes

    def get_operation(self, *arguments: Any) -> Any:
        """Adds the error statuses that follow from the endpoint having a body, a path parameter or authentication."""
        operation: Any = super().get_operation(*arguments)
        if body := operation.get("requestBody"):
            body["required"] = bool(
                {"required", "minProperties"} & body["content"]["application/json"]["schema"].keys()
            )
        applies = {401: "security" in operation, 404: "{" in self.path, 413: bool(body)}
        for status in (400, *filter(applies.get, applies), 500, 503):
            response = self._get_response_for_code(_response(status, ErrorReply), status)
            operation["responses"].setdefault(str(status), response)
        operation["responses"] = dict(sorted(operation["responses"].items()))
        return operation


def documented(
    name: str,
    replies: dict[int, Any],
    request: type[Input] | None = None,
    query: dict[str, type] | None = None,
    errors: Collection[int] = (),
) -> Callable[[Any], Any]:
    """Adds an endpoint to the schema, with the method's docstring as its description.

    `replies` maps each status to a TypedDict, an input model, a JSON schema, or None for an empty body. `errors` lists
    the endpoint's error statuses, apart from those that `Schema` adds by itself.
    """
    body = request and json_schema(request)
    replies = dict.fromkeys(errors, ErrorReply) | replies
    return extend_schema(
        operation_id=name,
        request=body and {"application/json": body},
        responses={status: _response(status, shape) for status, shape in replies.items()},
        parameters=[OpenApiParameter(key, kind) for key, kind in (query or {}).items()],
    )


def schema_view(request: HttpRequest) -> HttpResponse:
    from drf_spectacular.views import SpectacularJSONAPIView  # At the top, this import would be circular.

    return queues.BULK.run(SpectacularJSONAPIView.as_view(), request)


def _response(status: int, shape: Any) -> OpenApiResponse:
    if isinstance(shape, type):
        shape = json_schema(shape) if issubclass(shape, Input) else resolve_type_hint(shape)
    return OpenApiResponse(shape, _DESCRIPTIONS[status])


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "games.api.auth.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A token from POST /api/players/."}


class CookieScheme(OpenApiAuthenticationExtension):
    target_class = "games.api.auth.PlayerCookie"
    name = "cookie"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": PLAYER_COOKIE, "description": "Set by POST /api/session/."}
