from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.plumbing import resolve_type_hint
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from games.common import queues

PAGE_QUERY: dict[str, type] = {"page": int, "page_size": int}


class Pagination(PageNumberPagination):
    page_size = 50
    page_size_query_param = "page_size"
    max_page_size = 500


def paged(request: Request, rows: QuerySet[Any], serialize: Callable[[Any], Any]) -> Response:
    pages = Pagination()

    def read_page() -> Response:
        return pages.get_paginated_response([serialize(row) for row in pages.paginate_queryset(rows, request) or ()])

    is_large = (pages.get_page_size(request) or 0) > pages.page_size
    return queues.BULK.run(read_page) if is_large else read_page()


def page_of(row_type: Any) -> dict[str, Any]:
    return Pagination().get_paginated_response_schema(resolve_type_hint(list[row_type]))
