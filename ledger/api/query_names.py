"""Refuses a query parameter that a route doesn't document: an ignored `?dry_run=true` would make a preview write."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from rest_framework.request import Request
from rest_framework.views import APIView

from ledger.api.bodies import Query
from ledger.api.shapes import one_instance


def taking_only(query: type[Query] | None, handler: Callable[..., Any]) -> Callable[..., Any]:
    """The handler, run only if the request names no parameter but those of `query`, even with no value."""

    @wraps(handler)
    def checked(view: APIView, request: Request, **ids: Any) -> Any:
        if given := request.query_params:
            known = one_instance(query).fields if query else ()
            Query.read_from({name: "" for name in given if name not in known})
        return handler(view, request, **ids)

    return checked
