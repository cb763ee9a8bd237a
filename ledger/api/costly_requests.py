"""The ASGI layer that keeps costly requests off the threads that serve the tables.

Each kind has a few threads of its own, and waits for one of them without holding any.
"""

import io
import json
import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIRequest
from django.core.servers.basehttp import get_internal_wsgi_application
from django.utils import translation
from django.utils.translation import gettext as _

from ledger.api.problems import refusal_problem
from ledger.api.whole_bodies import AsgiApp, Receive, Send
from ledger.aside import SideProcessDied, run_aside
from ledger.refusals import Busy

WsgiApp = Callable[[dict[str, Any], Any], Iterable[bytes]]
Answer = tuple[str, list[tuple[str, str]], bytes]

MOST_WAITING = 100
MANY_ROUNDS = 100
SPARE_CORES = min(max((os.cpu_count() or 1) - 1, 1), 4)


@dataclass(frozen=True, slots=True)
class Kind:
    """One kind of costly request: POSTs to `paths` with a body of `least_bytes` or more.

    A side process answers one whose body is `heavy`.
    """

    paths: str
    threads: int
    least_bytes: int = 0
    heavy: Callable[[bytes], bool] | None = None


def _spans_many_rounds(body: bytes) -> bool:
    try:
        swap = json.loads(body)
        return bool(abs(swap["last"] - swap["first"]) >= MANY_ROUNDS)
    except (ValueError, LookupError, TypeError, RecursionError):
        return False


_IMPORTS = r"/api/v1/clubs/[^/]+/imports|/admin/imports/sheetimport"
KINDS = (
    Kind(r"/api/v1/games/[^/]+/evaluate", SPARE_CORES, least_bytes=1024),
    Kind(r"/api/v1/cards/read", SPARE_CORES),
    Kind(r"(/api/v1)?/signin", 2),
    Kind(rf"({_IMPORTS})(/add)?", 2, least_bytes=16 * 1024, heavy=bool),
    Kind(rf"({_IMPORTS})(/add|/\d+/undo)?", 2),
    Kind(r"/api/v1/clubs/[^/]+/sessions/\d+/swap", 2, heavy=_spans_many_rounds),
)


class CostlyRequests:
    """Sends each costly POST to its kind's own threads.

    It goes inside `WholeBodies`, which gives every request its length.
    """

    def __init__(self, app: AsgiApp, django: WsgiApp) -> None:
        self.app = app
        self.lanes = [_Lane(kind, django) for kind in KINDS]

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        lane = next((each for each in self.lanes if each.takes(scope)), None) if scope.get("method") == "POST" else None
        await (lane or self.app)(scope, receive, send)


class _Lane:
    def __init__(self, kind: Kind, django: WsgiApp) -> None:
        self.kind, self.paths, self.waiting = kind, re.compile(f"(?:{kind.paths})/?"), 0
        self.serve = _threaded(partial(_answer_aside_if, kind.heavy, django) if kind.heavy else django, kind.threads)
        self.refuse = _threaded(_answer_busy, 1)

    def takes(self, scope: dict[str, Any]) -> bool:
        if not self.paths.fullmatch(scope["path"]):
            return False
        return int(dict(scope["headers"])[b"content-length"]) >= self.kind.least_bytes

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if self.waiting >= MOST_WAITING:
            return await self.refuse(scope, receive, send)
        self.waiting += 1
        try:
            return await self.serve(scope, receive, send)
        finally:
            self.waiting -= 1


def _threaded(app: WsgiApp, threads: int) -> AsgiApp:
    return cast(AsgiApp, WSGIMiddleware(cast(Any, app), workers=threads))


def _answer_busy(environ: dict[str, Any], start_response: Any) -> Iterable[bytes]:
    with translation.override(translation.get_language_from_request(WSGIRequest(environ))):
        response = refusal_problem(
            Busy("busy", _("The server is too busy for this. Try again shortly."), retry_after=10)
        )
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [response.content]


def _answer_aside_if(
    heavy: Callable[[bytes], bool], django: WsgiApp, environ: dict[str, Any], start_response: Any
) -> Iterable[bytes]:
    sent = environ["wsgi.input"].read()
    if not heavy(sent):
        return django({**environ, "wsgi.input": io.BytesIO(sent)}, start_response)
    plain = {name: value for name, value in environ.items() if isinstance(value, str)}
    try:
        status, headers, body = run_aside(_answer, plain, sent)
    except SideProcessDied:
        return _answer_busy(environ, start_response)
    start_response(status, headers)
    return [body]


def _answer(environ: dict[str, Any], body: bytes) -> Answer:
    started: list[Any] = []
    django: Any = get_internal_wsgi_application()
    response = django({**environ, "wsgi.input": io.BytesIO(body)}, lambda *head: started.extend(head))
    try:
        return started[0], started[1], b"".join(response)
    finally:
        response.close()
