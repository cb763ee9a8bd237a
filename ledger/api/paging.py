"""Lists by cursor. The cursor is the last key seen, so a page costs the same however deep it lies."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.utils.urls import replace_query_param

from ledger.api.bodies import Choice, Query
from ledger.api.filters import IdParameter
from ledger.api.shapes import Shape

Row = TypeVar("Row", bound=Model)


class PageQuery(Query):
    cursor = IdParameter(help_text="From `next`.")
    limit = serializers.IntegerField(default=100, min_value=1, max_value=1000)
    order = Choice(choices=["oldest", "newest"], default="oldest", help_text="Which end the list starts from.")


@cache
def page_of(shape: type[Shape]) -> type[Shape]:
    """The schema of a page."""
    fields = {"results": shape(many=True), "next": serializers.URLField(allow_null=True)}
    return type(shape.__name__.removesuffix("Shape") + "PageShape", (Shape,), fields)


def page(
    request: Request,
    query: Mapping[str, Any],
    rows: QuerySet[Row],
    present: Callable[[list[Row]], list[dict[str, Any]]],
    key: str = "id",
) -> Response:
    order, beyond = (f"-{key}", f"{key}__lt") if query["order"] == "newest" else (key, f"{key}__gt")
    if "cursor" in query:
        rows = rows.filter(**{beyond: query["cursor"]})
    found = list(rows.order_by(order)[: query["limit"] + 1])
    shown, following = found[: query["limit"]], None
    if len(found) > len(shown):
        following = replace_query_param(request.build_absolute_uri(), "cursor", getattr(shown[-1], key))
    return Response({"results": present(shown), "next": following})
