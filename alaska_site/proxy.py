from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class BehindProxy(MiddlewareMixin):
    """Sets the request's scheme from a trusted proxy's X-Forwarded-Proto header, or else to https."""

    def process_request(self, request: HttpRequest) -> None:
        forwarded = request.META.get("HTTP_X_FORWARDED_PROTO") if settings.PROXIES else None
        request.META["alaska.scheme"] = forwarded or "https"
