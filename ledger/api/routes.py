"""What every route shares: its entry in the OpenAPI document, who may call it, and exactly-once writes."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.authentication import SessionAuthentication
from rest_framework.exceptions import APIException
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from ledger.access.limits import count_request
from ledger.api.authentication import BearerAuthentication, caller_in_club
from ledger.api.bodies import Body, Query
from ledger.api.etags import unless_unchanged
from ledger.api.idempotency import KEY_LENGTH, IdempotencyKey
from ledger.api.problems import refusal_problem
from ledger.api.query_names import taking_only
from ledger.clubs.locking import club_write
from ledger.clubs.roles import Role
from ledger.refusals import Forbidden, Refusal

Handler = Callable[..., Any]

IDEMPOTENCY_KEY = OpenApiParameter(
    "Idempotency-Key",
    {"type": "string", "minLength": 1, "maxLength": KEY_LENGTH},
    OpenApiParameter.HEADER,
    description="Send the same request again with the same key, and you get the first answer and no second write.",
)


class PublicView(APIView):
    http_method_names = ["get", "head", "post", "put", "patch", "delete"]

    def perform_authentication(self, request: Request) -> None:
        try:
            super().perform_authentication(request)
        except APIException:
            # A bad token counts too, against its address.
            count_request(request)
            raise
        count_request(request)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        response = super().finalize_response(request, response, *args, **kwargs)
        return unless_unchanged(request, response) if isinstance(response, Response) else response


class ClubView(PublicView):
    """A view under `clubs/{slug}/`. Each of its handlers is a `club_route`."""

    authentication_classes = [BearerAuthentication, SessionAuthentication]


def route(
    name: str, *, answer: Any, status: int = 200, body: Any = None, query: type[Query] | None = None, **more: Any
) -> Callable[[Handler], Handler]:
    """Describes a handler in the OpenAPI document, and refuses any query parameter that isn't in `query`.

    `answer` is a shape, or shapes by status. `more` goes to `extend_schema`.
    """
    describe = extend_schema(
        operation_id=name,
        request=body,
        responses=answer if isinstance(answer, dict) else {status: answer},
        parameters=[*([query] if query else []), *more.pop("parameters", [])],
        **more,
    )
    return lambda handler: describe(taking_only(query, handler))


def club_route(
    name: str,
    role: Role,
    *,
    at_table: bool = False,
    at_seat: bool = False,
    prepares: bool = False,
    **documentation: Any,
) -> Callable[[Handler], Handler]:
    """Makes a route under `clubs/{slug}/` that checks the role, and gives the handler the caller in place of the slug.

    `at_table` lets in a credential for one session too, and `at_seat` with it a seat's token.
    With an Idempotency-Key, a write's body is read and the handler then runs under the club's lock. A handler with
    slow work to do first says that it `prepares`. It gets the `key`, and does as `write_once` does by itself.
    """

    def decorate(handler: Handler) -> Handler:
        @wraps(handler)
        def authorised(view: APIView, request: Request, slug: str, **ids: Any) -> Any:
            caller = caller_in_club(request, slug)
            if caller.deal_id is not None and not at_seat:
                raise Forbidden("deal_only", _("A seat's token is good for its own refereed round alone."))
            if caller.session_id is not None and not at_table:
                raise Forbidden("table_only", _("This link is good for its own session alone."))
            caller.require(role)

            def write_once(key: IdempotencyKey) -> Any:
                if prepares:
                    return handler(view, request, caller, key, **ids)
                if not key.sent:
                    return handler(view, request, caller, **ids)
                if isinstance(body := documentation.get("body"), type) and issubclass(body, Body):
                    body.read(request)
                with club_write(caller.club.pk):
                    key.require_unused()
                    return key.store(handler(view, request, caller, **ids))

            with timezone.override(caller.club.zone):
                try:
                    if request.method in SAFE_METHODS:
                        return handler(view, request, caller, **ids)
                    key = IdempotencyKey(request, caller)
                    return key.answer(lambda: write_once(key))
                except Refusal as refusal:
                    # Here, so that the times of any round it carries are in the club's zone too.
                    return refusal_problem(refusal)

        if handler.__name__ != "get":
            documentation["parameters"] = [*documentation.get("parameters", []), IDEMPOTENCY_KEY]
        return route(name, extensions={"x-role": role.value, "x-at-table": at_table}, **documentation)(authorised)

    return decorate
