"""Responses that are too large to build in one go."""

import zlib
from collections.abc import Iterator

from django.http import StreamingHttpResponse
from django.middleware.gzip import re_accepts_gzip
from rest_framework.request import Request

from games.common import queues


def stream_json(request: Request, pieces: Iterator[bytes]) -> StreamingHttpResponse:
    """Each piece is made in the queue for bulk work, and should take only a few milliseconds."""
    headers = {"Content-Type": "application/json", "Cache-Control": "no-store"}
    if request.method == "HEAD":
        pieces = iter(())
    # GZipMiddleware would make a separate gzip file of each piece, and many clients read only the first.
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        pieces, headers["Content-Encoding"] = _compressed(pieces), "gzip"
    return StreamingHttpResponse(queues.BULK.stream(pieces), headers=headers)


def _compressed(pieces: Iterator[bytes]) -> Iterator[bytes]:
    gzip = zlib.compressobj(wbits=31)
    yield from map(gzip.compress, pieces)
    yield gzip.flush()
