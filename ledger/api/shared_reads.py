"""Lets everyone who is watching one board share a trip to Django, so that a thousand cost about what one does.

Nothing is kept between trips, and an asker only ever gets the answer of a trip that began after they asked. So a change
or a revoked link shows at once.
"""

import asyncio
import gzip
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.conf import settings
from django.http.cookie import parse_cookie

from ledger.api.whole_bodies import AsgiApp, Receive, Send

PATHS = ("/api/v1/night-board/",)
# All that an answer may depend on, with the language's cookie.
VARIES_BY = (b"authorization", b"accept-language", b"accept", b"origin", b"host")
# After a trip the next one waits this many times as long, so a board takes a fifth of one thread at most.
REST = 4
LONGEST_REST = 2.0


@dataclass
class _Answer:
    status: int
    headers: dict[bytes, bytes]
    body: bytes

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.body, compresslevel=3)


class SharedReads:
    def __init__(self, app: AsgiApp) -> None:
        self.app = app
        self.waiting: dict[tuple[object, ...], list[asyncio.Future[_Answer]]] = {}
        self.serving: set[asyncio.Task[None]] = set()

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["method"] != "GET" or scope["path"] not in PATHS:
            return await self.app(scope, receive, send)
        asked = dict(scope["headers"])
        language = parse_cookie(asked.get(b"cookie", b"").decode("latin-1")).get(settings.LANGUAGE_COOKIE_NAME)
        key = (scope["path"], scope["query_string"], language, *map(asked.get, VARIES_BY))
        if key not in self.waiting:
            self.waiting[key] = []
            self.serving.add(task := asyncio.create_task(self._serve(key, scope)))
            task.add_done_callback(self.serving.discard)
        self.waiting[key].append(reply := asyncio.get_running_loop().create_future())
        return await _reply(await reply, asked, send)

    async def _serve(self, key: tuple[object, ...], scope: dict[str, Any]) -> None:
        while batch := self.waiting[key]:
            self.waiting[key], started = [], time.monotonic()
            [outcome] = await asyncio.gather(self._trip(scope), return_exceptions=True)
            for reply in (each for each in batch if not each.done()):
                reply.set_exception(outcome) if isinstance(outcome, BaseException) else reply.set_result(outcome)
            await asyncio.sleep(min(LONGEST_REST, REST * (time.monotonic() - started)))
        del self.waiting[key]

    async def _trip(self, scope: dict[str, Any]) -> _Answer:
        messages: list[dict[str, Any]] = []

        async def no_body() -> dict[str, Any]:
            return {"type": "http.request", "body": b""}

        async def keep(message: dict[str, Any]) -> None:
            messages.append(message)

        headers = [each for each in scope["headers"] if each[0] in (*VARIES_BY, b"cookie")]
        await self.app({**scope, "headers": headers}, no_body, keep)
        start, *rest = messages
        answered = {name.lower(): value for name, value in start["headers"] if name.lower() != b"set-cookie"}
        return _Answer(start["status"], answered, b"".join(each.get("body", b"") for each in rest))


async def _reply(answer: _Answer, asked: dict[bytes, bytes], send: Send) -> None:
    status, headers, body = answer.status, dict(answer.headers), answer.body
    headers[b"vary"] = b", ".join(filter(None, [headers.get(b"vary"), b"Accept-Encoding"]))
    if status == 200 and asked.get(b"if-none-match", b"").removeprefix(b"W/") == headers.get(b"etag"):
        status, body = 304, b""
        headers.pop(b"content-length", None)
    elif status == 200 and b"gzip" in asked.get(b"accept-encoding", b""):
        body = answer.zipped
        headers |= {b"content-encoding": b"gzip", b"content-length": str(len(body)).encode()}
    await send({"type": "http.response.start", "status": status, "headers": list(headers.items())})
    await send({"type": "http.response.body", "body": body})
