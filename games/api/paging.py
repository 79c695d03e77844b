from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.plumbing import resolve_type_hint
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from games import lanes

PAGE_QUERY: dict[str, type] = {"page": int, "page_size": int}


class Pages(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


def paged(request: Request, rows: QuerySet[Any], show: Callable[[Any], Any]) -> Response:
    pages, shown = Pages(), []
    if (pages.get_page_size(request) or 0) > pages.page_size:
        lanes.need(lanes.BULK)
    for row in pages.paginate_queryset(rows, request) or ():
        shown.append(show(row))
        lanes.breathe()
    return pages.get_paginated_response(shown)


def page_of(shape: Any) -> dict[str, Any]:
    return Pages().get_paginated_response_schema(resolve_type_hint(list[shape]))
