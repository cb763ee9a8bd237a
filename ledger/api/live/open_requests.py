"""The ASGI layer that keeps a request waiting once its view has asked for that: a live stream, or a long poll."""

import asyncio
import logging
import signal
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from types import FrameType
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.utils.translation import gettext as _
from rest_framework.request import Request

from ledger.api.live.channels import Stream
from ledger.api.live.frames import HEARTBEAT
from ledger.api.live.hub import Hub
from ledger.api.whole_bodies import AsgiApp, Receive, Send
from ledger.refusals import TooMany

logger = logging.getLogger(__name__)

SCOPE_KEY = "niutally.hold"
RETRY_SECONDS = 15
OTHER_OPEN_FILES = 2048


class Places:
    """Counts the open streams by club. Views take places from their threads."""

    def __init__(self) -> None:
        self._taken: Counter[int] = Counter()
        self._lock = threading.Lock()

    def take(self, club_id: int) -> None:
        with self._lock:
            club_is_full = settings.THROTTLE and self._taken[club_id] >= settings.MAX_STREAMS_PER_CLUB
            if club_is_full or self._taken.total() >= settings.MAX_STREAMS:
                detail = _("Too many live streams are open. Close one, or try again shortly.")
                raise TooMany("too_many_streams", detail, retry_after=RETRY_SECONDS)
            self._taken[club_id] += 1

    def give_back(self, club_id: int) -> None:
        with self._lock:
            self._taken[club_id] -= 1


class Hold:
    """One request's offer to keep its response open."""

    stream: Stream | None = None
    seconds = 0

    def __init__(self, places: Places) -> None:
        self._places = places

    @staticmethod
    def offered_to(request: Request) -> "Hold | None":
        hold: Hold | None = request.META.get("asgi.scope", {}).get(SCOPE_KEY)
        return hold

    def keep_open(self, stream: Stream) -> None:
        self._places.take(stream.audience.club_id)
        self.stream = stream

    def ask_again_on_event(self, stream: Stream, seconds: int) -> None:
        """Holds the view's answer back. If the stream has an event in time, the request is run again in its place."""
        self.keep_open(stream)
        self.seconds = seconds


class HeldStreams:
    def __init__(self, app: AsgiApp) -> None:
        self.app = app
        self.hub = Hub()
        self.places = Places()
        self.stopping = self.hears_signals = False
        _allow_open_files(settings.MAX_STREAMS + OTHER_OPEN_FILES)

    async def __call__(self, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        last_word = scope["path"].rstrip("/").rpartition("/")[2] if scope.get("method") == "GET" else ""
        if last_word not in ("stream", "events"):
            return await self.app(scope, receive, send)
        hold = Hold(self.places)
        try:
            await (self._stream if last_word == "stream" else self._long_poll)(hold, scope, receive, send)
        finally:
            if hold.stream:
                self.places.give_back(hold.stream.audience.club_id)
        return None

    async def _stream(self, hold: Hold, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        held = False

        async def send_unfinished(message: dict[str, Any]) -> None:
            nonlocal held
            if message["type"] == "http.response.start" and hold.stream and message["status"] == 200:
                held = True
                message = {**message, "headers": [each for each in message["headers"] if each[0] != b"content-length"]}
            elif held:
                message = {**message, "more_body": True}
            await send(message)

        await self.app({**scope, SCOPE_KEY: hold}, receive, send_unfinished)
        if held and hold.stream:
            with self._carrying(hold.stream, receive):
                async for text in self.hub.texts(hold.stream):
                    await send({"type": "http.response.body", "body": text, "more_body": True})
            await send({"type": "http.response.body"})

    async def _long_poll(self, hold: Hold, scope: dict[str, Any], receive: Receive, send: Send) -> None:
        first_answer: list[dict[str, Any]] = []

        async def send_unless_waiting(message: dict[str, Any]) -> None:
            if hold.stream:
                first_answer.append(message)
            else:
                await send(message)

        async def no_body() -> dict[str, Any]:
            return {"type": "http.request"}

        await self.app({**scope, SCOPE_KEY: hold}, receive, send_unless_waiting)
        if hold.stream is None:
            return
        try:
            async with asyncio.timeout(hold.seconds):
                with self._carrying(hold.stream, receive):
                    async for text in self.hub.texts(hold.stream):
                        if text != HEARTBEAT:
                            break
        except TimeoutError:
            for message in first_answer:
                await send(message)
        else:
            # The view checks the credential anew, so one that was revoked meanwhile gets its refusal.
            await self.app(scope, no_body, send)

    @contextmanager
    def _carrying(self, stream: Stream, receive: Receive) -> Iterator[None]:
        """Has the hub feed the stream, and ends it when its client leaves or the server stops."""
        self._end_streams_on_signals()
        stream.ended = self.stopping
        # The request has been read, so the next message can only say that the client has gone.
        hang_up = asyncio.ensure_future(receive())
        hang_up.add_done_callback(lambda _done: stream.end())
        try:
            with self.hub.carrying(stream):
                yield
        except DatabaseError as error:
            logger.warning("A live stream couldn't catch up, so its client must reconnect: %s", error)
        finally:
            hang_up.cancel()

    def _end_streams_on_signals(self) -> None:
        """Makes SIGINT and SIGTERM end every stream.

        The server waits for open responses before it stops, and ASGI has no way to tell them that it is waiting.
        """
        if self.hears_signals:
            return
        self.hears_signals = True
        loop = asyncio.get_running_loop()
        servers_own = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

        def stop(number: int, frame: FrameType | None) -> None:
            loop.call_soon_threadsafe(self._end_all)
            if callable(handler := servers_own[signal.Signals(number)]):
                handler(number, frame)

        # Only the main thread may set a handler.
        with suppress(ValueError):
            for number, handler in servers_own.items():
                if callable(handler):
                    signal.signal(number, stop)

    def _end_all(self) -> None:
        self.stopping = True
        for stream in self.hub.streams:
            stream.end()


def _allow_open_files(wanted: int) -> None:
    """Raises the process's limit on open files to `wanted`, if it may.

    Each stream is a socket, and a process starts with room for 1,024 on Linux and 256 on macOS.
    """
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 < allowed < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (min(wanted, most) if most > 0 else wanted, most))
