"""Turns every failure of a REST request into the documented error reply."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import APIException
from rest_framework.response import Response

from games.common.errors import STATUS, RequestError, as_request_error, headers_for, internal


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, SuspiciousOperation):
        return None  # Django logs it, and calls `bad_request`
    if isinstance(error, APIException):
        refusal = RequestError("not_found" if error.status_code == 404 else "invalid", str(error.detail))
        return Response(refusal.reply(), error.status_code)
    return error_response(as_request_error(error).reply())


def error_response(reply: Mapping[str, Any]) -> Response:
    """Builds the response for a reply that has an `error`, with the matching status and headers."""
    return Response(reply, STATUS[reply["error"]["code"]], headers=headers_for(reply["error"]))


@csrf_exempt
def no_such_endpoint(request: HttpRequest) -> JsonResponse:
    return _json(
        RequestError(
            "not_found", _("This address does not exist. API addresses end with a slash, and /api/schema/ lists them.")
        )
    )


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    refusal = RequestError("invalid", _("The request’s host, headers or query cannot be accepted."))
    return _json(refusal) if request.path.startswith("/api/") else defaults.bad_request(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    return _json(internal()) if request.path.startswith("/api/") else defaults.server_error(request)


def _json(refusal: RequestError) -> JsonResponse:
    return JsonResponse(refusal.reply(), status=refusal.status)
