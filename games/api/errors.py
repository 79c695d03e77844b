"""Gives every failure of a REST request the contract's shape."""

from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from rest_framework.exceptions import APIException
from rest_framework.response import Response

from games.errors import Refusal, unavailable


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, OperationalError | InterfaceError):
        error = unavailable()
    if isinstance(error, APIException):
        refusal = Refusal("not_found" if error.status_code == 404 else "invalid", str(error.detail))
        return Response(refusal.reply(), error.status_code)
    if isinstance(error, Refusal):
        headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": str(error.retry_after)}}
        return Response(error.reply(), error.status, headers=headers.get(error.status))
    return None


@csrf_exempt
def no_such_endpoint(request: HttpRequest) -> JsonResponse:
    refusal = Refusal("not_found", _("There is no such address. Addresses end with a slash; /api/schema/ lists them."))
    return JsonResponse(refusal.reply(), status=refusal.status)
