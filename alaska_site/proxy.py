from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


class BehindProxy(MiddlewareMixin):
    """Says how the visitor reached the proxy. Unless a trusted one tells us, it was by the public address."""

    def process_request(self, request: HttpRequest) -> None:
        told = request.META.get("HTTP_X_FORWARDED_PROTO") if settings.PROXIES else None
        request.META["alaska.scheme"] = told or "https"
