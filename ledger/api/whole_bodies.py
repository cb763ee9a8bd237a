"""Reads a request's body before Django sees it.

A phone on a bad connection then holds no thread while it sends, and a chunked body, which Django would take for an
empty one, gets its length.
"""

from collections.abc import Awaitable, Callable
from tempfile import SpooledTemporaryFile
from typing import IO, Any

from django.conf import settings

Receive = Callable[[], Awaitable[dict[str, Any]]]
Send = Callable[[dict[str, Any]], Awaitable[None]]
AsgiApp = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

CHUNK = 256 * 1024


class WholeBodies:
    def __init__(self, app: AsgiApp) -> None:
        self.app = app

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        with SpooledTemporaryFile(max_size=CHUNK) as body:
            length = await _read(receive, body, _limit(scope))
            if length is None:
                return None
            headers = [each for each in scope["headers"] if each[0] not in (b"content-length", b"transfer-encoding")]
            headers.append((b"content-length", str(length).encode()))
            return await self.app({**scope, "headers": headers}, _replay(body), send)


def _limit(scope: dict[str, Any]) -> int:
    upload = any(name == b"content-type" and value.startswith(b"multipart/") for name, value in scope["headers"])
    return settings.MAX_UPLOAD_BYTES if upload else settings.MAX_JSON_BYTES


async def _read(receive: Receive, body: IO[bytes], limit: int) -> int | None:
    """The length, or None if the client went away. Past `limit` it stops, and Django refuses by the length."""
    while body.tell() <= limit:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        body.write(message.get("body", b""))
        if not message.get("more_body"):
            break
    return body.tell()


def _replay(body: IO[bytes]) -> Receive:
    length = body.tell()
    body.seek(0)

    async def receive() -> dict[str, Any]:
        return {"type": "http.request", "body": body.read(CHUNK), "more_body": body.tell() < length}

    return receive
