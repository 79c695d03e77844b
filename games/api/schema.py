"""Builds the OpenAPI schema from the TypedDicts that the code itself is checked against."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema
from drf_spectacular.plumbing import resolve_type_hint
from drf_spectacular.utils import OpenApiParameter, OpenApiResponse, extend_schema

from games import lanes
from games.errors import ErrorReply
from games.players.tokens import PLAYER_COOKIE


class Schema(AutoSchema):
    def get_tags(self) -> list[str]:
        return [self.path.split("/")[2]]


def documented(
    name: str,
    replies: dict[int, Any],
    request: Any = None,
    query: dict[str, type] | None = None,
) -> Callable[[Any], Any]:
    """Describes an endpoint. A reply is a TypedDict, None for no body, or a schema."""
    responses: dict[Any, Any] = {status: _response(shape) for status, shape in replies.items()}
    responses["default"] = _response(ErrorReply)
    return extend_schema(
        operation_id=name,
        request={"application/json": resolve_type_hint(request)} if request else None,
        responses=responses,
        parameters=[OpenApiParameter(key, kind) for key, kind in (query or {}).items()],
    )


def schema_view(request: HttpRequest) -> HttpResponse:
    from drf_spectacular.views import SpectacularJSONAPIView  # it reads the setting that names this module

    lanes.need(lanes.BULK)
    return SpectacularJSONAPIView.as_view()(request)


def _response(shape: Any) -> OpenApiResponse:
    if shape is None or isinstance(shape, dict):
        return OpenApiResponse(shape, "A page of results" if shape else "Done")
    return OpenApiResponse(resolve_type_hint(shape), shape.__name__)


class BearerScheme(OpenApiAuthenticationExtension):
    target_class = "games.api.auth.BearerToken"
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}


class CookieScheme(OpenApiAuthenticationExtension):
    target_class = "games.api.auth.PlayerCookie"
    name = "cookie"

    def get_security_definition(self, auto_schema: AutoSchema) -> dict[str, str]:
        return {"type": "apiKey", "in": "cookie", "name": PLAYER_COOKIE}
