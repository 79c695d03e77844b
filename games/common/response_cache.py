"""Keeps the compressed response of a view that is the same for every visitor.

Django's `cache_page` would also tell browsers to cache it, and they would then miss a new release.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.text import compress_string
from django.utils.translation import get_language

_MOST = 16  # for each view, as a visitor can make up hosts and queries


def cache_response(view: Callable[..., Any]) -> Callable[..., HttpResponse]:
    answers: dict[tuple[object, ...], tuple[bytes, dict[str, str]]] = {}

    @wraps(view)
    def answer(request: HttpRequest, **parts: str) -> HttpResponse:
        if request.method not in ("GET", "HEAD"):
            return view(request, **parts)
        zipped = bool(re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")))
        key = request.build_absolute_uri(), get_language(), zipped
        if not (found := answers.get(key)):
            made = view(request, **parts)
            made = made.render() if hasattr(made, "render") else made
            if made.status_code != 200:
                return made
            headers = {**made.headers, "Vary": "Accept-Encoding", **({"Content-Encoding": "gzip"} if zipped else {})}
            if len(answers) >= _MOST:
                answers.clear()
            found = answers[key] = compress_string(made.content) if zipped else made.content, headers
        return HttpResponse(found[0], headers=found[1])

    return answer
