"""The ASGI layer that keeps costly requests off the threads that serve the tables.

Each kind has a few threads of its own, and waits for one of them without holding any.
"""

import os
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.core.handlers.wsgi import WSGIRequest
from django.utils import translation

from ledger.api.problems import refusal_problem, too_busy
from ledger.api.whole_bodies import AsgiApp, Receive, Send

WsgiApp = Callable[[dict[str, Any], Any], Iterable[bytes]]

MOST_WAITING = 100
SPARE_CORES = min(max((os.cpu_count() or 1) - 1, 1), 4)


@dataclass(frozen=True, slots=True)
class CostlyRoute:
    """One kind of costly request: a `method` on `paths`, with a body of `least_bytes` or more."""

    paths: str
    threads: int
    least_bytes: int = 0
    method: str = "POST"
    most_waiting: int | None = None
    """By default `MOST_WAITING`."""


_IMPORTS = r"/api/v1/clubs/[^/]+/imports|/admin/imports/sheetimport"
KINDS = (
    CostlyRoute(r"/api/v1/games/[^/]+/evaluate", SPARE_CORES, least_bytes=1024),
    CostlyRoute(r"/api/v1/cards/read", SPARE_CORES),
    CostlyRoute(r"(/api/v1)?/signin|/api/v1/account/recovery-code", 2),
    CostlyRoute(rf"({_IMPORTS})(/add|/\d+/undo)?", 2),
    CostlyRoute(r"/api/v1/club-files", 1),
    CostlyRoute(r"/api/v1/clubs/[^/]+/sessions/\d+/(swap|void)", 2),
    # One at a time, so that a room waits for the first to make the review, and the rest find it made.
    CostlyRoute(r"/api/v1/clubs/[^/]+(/players/\d+)?/review", 1, method="GET", most_waiting=2000),
)


class CostlyRequests:
    """Sends each costly request to its kind's own threads.

    It goes inside `WholeBodies`, which gives every request its length.
    """

    def __init__(self, app: AsgiApp, django: WsgiApp) -> None:
        self.app = app
        self.lanes = [_Lane(kind, django) for kind in KINDS]

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        lane = next((each for each in self.lanes if each.takes(scope)), None)
        await (lane or self.app)(scope, receive, send)


class _Lane:
    def __init__(self, kind: CostlyRoute, django: WsgiApp) -> None:
        self.kind, self.paths, self.waiting = kind, re.compile(f"(?:{kind.paths})/?"), 0
        self.serve = _threaded(django, kind.threads)
        self.refuse = _threaded(_answer_busy, 1)

    def takes(self, scope: dict[str, Any]) -> bool:
        if scope.get("method") != self.kind.method or not self.paths.fullmatch(scope["path"]):
            return False
        return int(dict(scope["headers"])[b"content-length"]) >= self.kind.least_bytes

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if self.waiting >= (self.kind.most_waiting or MOST_WAITING):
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
        response = refusal_problem(too_busy())
    start_response(f"{response.status_code} {response.reason_phrase}", list(response.items()))
    return [response.content]
