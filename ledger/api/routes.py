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

from ledger.api.authentication import BearerAuthentication, caller_in_club
from ledger.api.bodies import Query
from ledger.api.etags import unless_unchanged
from ledger.api.idempotency import KEY_LENGTH, exactly_once, stored_answer
from ledger.api.problems import refusal_problem
from ledger.api.rate_limits import count_request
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
    """Describes a handler in the OpenAPI document.

    `answer` is a shape, or shapes by status. `more` goes to `extend_schema`.
    """
    return extend_schema(
        operation_id=name,
        request=body,
        responses=answer if isinstance(answer, dict) else {status: answer},
        parameters=[*([query] if query else []), *more.pop("parameters", [])],
        **more,
    )


def club_route(
    name: str,
    role: Role,
    *,
    at_table: bool = False,
    at_seat: bool = False,
    prepare: Handler | None = None,
    optimistic: bool = False,
    **documentation: Any,
) -> Callable[[Handler], Handler]:
    """Makes a route under `clubs/{slug}/` that checks the role, and gives the handler the caller in place of the slug.

    `at_table` lets in a credential for one session too, and `at_seat` with it a seat's token.
    With an Idempotency-Key, the club's lock is held from the handler's first write until it returns. Work that commits
    in several turns goes in `prepare(request, caller)`, which runs first, unless the key has been answered already.
    The handler gets its result as `prepared`. An `optimistic` handler is run by `locking.optimistically`.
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

            def answer() -> Response:
                response: Response = handler(view, request, caller, **ids)
                return response

            with timezone.override(caller.club.zone):
                try:
                    if prepare:
                        if request.method not in SAFE_METHODS and (replay := stored_answer(request, caller)):
                            return replay
                        ids["prepared"] = prepare(request, caller)
                    if request.method in SAFE_METHODS:
                        return answer()
                    return exactly_once(request, caller, answer, optimistic=optimistic)
                except Refusal as refusal:
                    # Here, so that the times of any round it carries are in the club's zone too.
                    return refusal_problem(refusal)

        if handler.__name__ != "get":
            documentation["parameters"] = [*documentation.get("parameters", []), IDEMPOTENCY_KEY]
        return route(name, extensions={"x-role": role.value, "x-at-table": at_table}, **documentation)(authorised)

    return decorate
