"""Logs that say which request a line belongs to. They name its route, never its address, which may hold a secret."""

import json
import logging
import re
import secrets
import time
from collections.abc import Callable
from contextvars import ContextVar
from datetime import UTC, datetime

from django.http import HttpRequest, HttpResponse

View = Callable[[HttpRequest], HttpResponse]

logger = logging.getLogger("niutally.requests")
_request_id: ContextVar[str] = ContextVar("request_id", default="")
_SAFE_ID = re.compile(r"[A-Za-z0-9._-]{8,64}")


def log_requests(get_response: View) -> View:
    """Middleware that logs each request under an id, the proxy's X-Request-ID or a new one, and sends it back."""

    def middleware(request: HttpRequest) -> HttpResponse:
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        request_id = request.META["HTTP_X_REQUEST_ID"] = given if _SAFE_ID.fullmatch(given) else secrets.token_hex(8)
        before, started = _request_id.set(request_id), time.perf_counter()
        try:
            response = get_response(request)
            response["X-Request-ID"] = request_id
            if logger.isEnabledFor(logging.INFO):
                _log_answer(request, response, time.perf_counter() - started)
            return response
        finally:
            _request_id.reset(before)

    return middleware


def _route(request: HttpRequest) -> str:
    return "/" + request.resolver_match.route if request.resolver_match else "-"


def _log_answer(request: HttpRequest, response: HttpResponse, seconds: float) -> None:
    facts = {
        "method": request.method,
        "route": _route(request),
        "club": request.resolver_match.kwargs.get("slug") if request.resolver_match else None,
        "status": response.status_code,
        "milliseconds": round(seconds * 1000, 1),
    }
    logger.info("%s %s %s", request.method, facts["route"], response.status_code, extra={"facts": facts})


class InRequest(logging.Filter):
    def filter(self, record: logging.LogRecord) -> bool:
        record.request_id = _request_id.get()
        # Django's own lines about a request come with it, some after the middleware has returned, and hold its path.
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            record.request_id = request.META.get("HTTP_X_REQUEST_ID", "")
            if isinstance(record.args, tuple):
                escaped = request.path.encode("unicode_escape").decode()
                record.args = tuple(
                    _route(request) if each in (request.path, escaped) else each for each in record.args
                )
        return True


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            "request_id": getattr(record, "request_id", ""),
            **getattr(record, "facts", {}),
            "traceback": self.formatException(record.exc_info) if record.exc_info else None,
        }
        return json.dumps({name: value for name, value in line.items() if value not in (None, "")})
