"""Every error as an RFC 9457 problem document."""

import logging
import sys
from collections.abc import Iterator, Sequence
from functools import singledispatch
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from django.views import defaults
from rest_framework import exceptions
from rest_framework.exceptions import ErrorDetail

from games.errors import Path
from ledger.api.json_bodies import to_bytes, too_large
from ledger.aside import SideProcessDied
from ledger.db.waiting import LineTooLong
from ledger.refusals import Busy, Refusal

logger = logging.getLogger(__name__)

CONTENT_TYPE = "application/problem+json"
RETRY_SECONDS = 2
# Of the codes that serializers raise, these mean "well formed, but against the rules"; the rest mean malformed.
AGAINST_THE_RULES = {
    "min_value": "out_of_range",
    "max_value": "out_of_range",
    "min_length": "too_short",
    "max_length": "too_long",
    "empty": "too_short",
    "seat_count": "seat_count",
    "invalid_choice": "unknown_choice",
}
MALFORMED = {"required": "missing_field", "unknown_field": "unknown_field", "bad_format": "bad_format"}
MOST_ERRORS = 20
# DRF's own Chinese for these is wrong, or lacks the traditional script. Our catalogue is read before its.
RETRANSLATED = [
    gettext_noop("Ensure this field has at least {min_length} elements."),
    gettext_noop("Ensure this field has no more than {max_length} elements."),
    gettext_noop('Expected a list of items but got type "{input_type}".'),
    gettext_noop("Must be a valid boolean."),
    gettext_noop("Null characters are not allowed."),
]


@singledispatch
def present(value: object) -> Any:
    """Gives a value that a refusal carries as its problem shows it. Each resource registers its own model."""
    return [present(each) for each in value] if isinstance(value, list) else value


def pointer(path: Sequence[str | int]) -> str:
    """A path as a JSON Pointer (RFC 6901)."""
    return "".join("/" + str(step)[:64].replace("~", "~0").replace("/", "~1") for step in path)


def problem(status: int, code: str, detail: str, /, **members: Any) -> HttpResponse:
    document = {"type": "about:blank", "title": HTTPStatus(status).phrase, "status": status, "code": code}
    return HttpResponse(to_bytes({**document, "detail": detail, **members}), status=status, content_type=CONTENT_TYPE)


def refusal_problem(refusal: Refusal) -> HttpResponse:
    members = {name: present(value) for name, value in refusal.extra.items()}
    if refusal.at is not None:
        members["errors"] = [{"pointer": pointer(refusal.at), "detail": refusal.detail}]
    response = problem(refusal.status, refusal.code, refusal.detail, **members)
    if "retry_after" in members:
        response["Retry-After"] = members["retry_after"]
    return response


def answer_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """Turns an exception into a problem document, for DRF. One that it doesn't know goes to `server_error`."""
    match error:
        case Refusal():
            return refusal_problem(error)
        case exceptions.ValidationError():
            return _fields_problem(list(_flatten(error.detail, ())))
        case exceptions.APIException():
            return _protocol_problem(error)
        case SideProcessDied():
            logger.error("%s", error)
            return refusal_problem(too_busy())
        case RequestDataTooBig():
            return refusal_problem(too_large(settings.MAX_JSON_BYTES))
        case Http404():
            return _no_route()
        case OperationalError() | InterfaceError():
            return unavailable(error)
    return None


def too_busy() -> Busy:
    return Busy("busy", _("The server is too busy for this. Try again shortly."), retry_after=10)


def unavailable(error: BaseException, *, as_page: bool = False) -> HttpResponse:
    """Logs why the database didn't serve a request, and gives its 503."""
    if isinstance(error, LineTooLong):
        logger.warning("Answered 503, since %s", error)
        detail = _("Another change is taking a long time, so nothing was saved. Try again shortly.")
    else:
        logger.error("The database is unavailable: %s", error)
        detail = _("The database can't be reached or is full. Try again shortly.")
    page = HttpResponse(detail, status=503, content_type="text/plain; charset=utf-8")
    response = page if as_page else problem(503, "unavailable", detail)
    response["Retry-After"] = RETRY_SECONDS
    return response


def _flatten(detail: Any, path: Path) -> Iterator[tuple[Path, ErrorDetail]]:
    if isinstance(detail, ErrorDetail):
        yield path, detail
    elif isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _flatten(inner, path if name == "non_field_errors" else (*path, name))
    else:
        for index, inner in enumerate(detail):
            yield from _flatten(inner, path if isinstance(inner, ErrorDetail) else (*path, index))


def _fields_problem(faults: list[tuple[Path, ErrorDetail]]) -> HttpResponse:
    faults.sort(key=lambda fault: fault[1].code in AGAINST_THE_RULES)
    path, first = faults[0]
    code = first.code or ""
    status = 422 if code in AGAINST_THE_RULES else 400
    errors = [{"pointer": pointer(at), "detail": str(detail)} for at, detail in faults[:MOST_ERRORS]]
    detail = f"{pointer(path)[1:]}: {first}" if path else str(first)
    return problem(status, AGAINST_THE_RULES.get(code) or MALFORMED.get(code, "wrong_type"), detail, errors=errors)


def _protocol_problem(error: exceptions.APIException) -> HttpResponse:
    code, detail = getattr(error.detail, "code", error.default_code), str(error.detail)
    if isinstance(error, exceptions.UnsupportedMediaType):
        detail = _("This route doesn't take that Content-Type. Most take application/json.")
    elif isinstance(error, exceptions.ParseError):
        detail = _("The multipart body can't be read. Check that its boundary is the one in Content-Type.")
    response = problem(error.status_code, code, detail)
    if challenge := getattr(error, "auth_header", None):
        response["WWW-Authenticate"] = challenge
    if wait := getattr(error, "wait", None):
        response["Retry-After"] = int(wait)
    return response


def _no_route() -> HttpResponse:
    return problem(404, "not_found", _("There is no such route. /api/v1/docs/ lists them."))


def _for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if _for_api(request):
        return problem(400, "bad_request", _("The request can't be read."))
    return defaults.bad_request(request, exception)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _no_route() if _for_api(request) else defaults.page_not_found(request, exception)


def server_error(request: HttpRequest) -> HttpResponse:
    if isinstance(error := sys.exception(), OperationalError | InterfaceError):
        return unavailable(error, as_page=not _for_api(request))
    if _for_api(request):
        return problem(500, "server_error", _("Something went wrong on the server. It has been logged."))
    return defaults.server_error(request)
