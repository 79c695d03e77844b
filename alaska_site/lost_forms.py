"""Tells staff when a form did nothing because they have logged out, or in again, since it was shown."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse

from games.common.tokens import GetResponse


def warn_of_lost_forms(get_response: GetResponse) -> GetResponse:
    def respond(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if request.method != "POST" or not request.path.startswith("/admin/"):
            return response
        is_old = response.status_code == 403 and not getattr(request, "csrf_processing_done", False)
        if is_old or response.get("Location", "").startswith(reverse("admin:login")):
            messages.warning(request, "Your login had changed or ended, so that was not done. Please do it again.")
        return redirect("admin:index") if is_old else response

    return respond
