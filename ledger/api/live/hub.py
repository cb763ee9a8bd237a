"""One reader of the event table for all the streams of a process. It runs only while there are any."""

import asyncio
import logging
import threading
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import Any, TypeVar

from django.db import close_old_connections

from ledger.api.live.channels import Channel, Stream
from ledger.api.live.frames import HEARTBEAT, PAGE, read_frames, text_for
from ledger.events.feed import latest_ids
from ledger.events.listening import open_listener

logger = logging.getLogger(__name__)
Result = TypeVar("Result")

HEARTBEAT_SECONDS = 15.0
RECHECK_SECONDS = 5.0
# A notice is lost while the listener reconnects, so the table is read this often anyway.
LONGEST_SILENCE_SECONDS = 0.8
# Under heavy writing, this makes one read serve many events.
REST_SECONDS = 0.025


class Hub:
    def __init__(self) -> None:
        self.channels: dict[int, Channel] = {}
        self._news = asyncio.Event()
        self._idle = threading.Event()
        self._chores: list[asyncio.Task[None]] = []
        # Apart, so that streams that are catching up never delay the live ones.
        self._live_reader = ThreadPoolExecutor(1, "streams-live")
        self._back_reader = ThreadPoolExecutor(1, "streams-back")

    @property
    def streams(self) -> list[Stream]:
        return [stream for channel in self.channels.values() for stream in channel.streams]

    @contextmanager
    def carrying(self, stream: Stream) -> Iterator[None]:
        if not self.channels:
            self._start()
        club_id = stream.audience.club_id
        channel = self.channels.setdefault(club_id, Channel(stream))
        channel.streams.add(stream)
        self._news.set()
        try:
            yield
        finally:
            channel.streams.remove(stream)
            if not channel.streams:
                del self.channels[club_id]
            if not self.channels:
                self._stop()

    async def texts(self, stream: Stream) -> AsyncIterator[bytes]:
        """Yields the bytes to send on a stream, until it ends."""
        channel = self.channels[stream.audience.club_id]
        while not stream.ended:
            stream.has_work.clear()
            text = await self._next_text(channel, stream)
            if (text or stream.heartbeat_due) and not stream.ended:
                stream.heartbeat_due = False
                yield text or HEARTBEAT
            if stream.position >= channel.head:
                await stream.has_work.wait()

    async def _next_text(self, channel: Channel, stream: Stream) -> bytes:
        reached = channel.head
        if stream.position >= channel.floor:
            frames = channel.since(stream.position)
        else:
            frames = await _ask(self._back_reader, read_frames, stream.audience, stream.position)
            reached = reached if len(frames) < PAGE else 0
        stream.position = max(stream.position, reached, frames[-1].id if frames else 0)
        return text_for(stream.audience, frames)

    def _start(self) -> None:
        self._idle = threading.Event()
        arguments = [asyncio.get_running_loop(), self._idle]
        threading.Thread(target=self._listen, args=arguments, name="streams-listener", daemon=True).start()
        chores = [(self._relay, REST_SECONDS), (self._recheck, RECHECK_SECONDS), (self._beat, HEARTBEAT_SECONDS)]
        self._chores = [asyncio.create_task(_repeat(chore, rest)) for chore, rest in chores]

    def _stop(self) -> None:
        self._idle.set()
        for chore in self._chores:
            chore.cancel()

    def _listen(self, loop: asyncio.AbstractEventLoop, idle: threading.Event) -> None:
        while not idle.is_set():
            try:
                with closing(open_listener()) as listener:
                    while not idle.is_set():
                        loop.call_soon_threadsafe(self._news.set)
                        time.sleep(REST_SECONDS)
                        listener.wait(LONGEST_SILENCE_SECONDS)
            except Exception as error:
                logger.warning("Live streams can't listen to the database, and will try again: %s", error)
                if not idle.wait(LONGEST_SILENCE_SECONDS):
                    loop.call_soon_threadsafe(self._news.set)

    async def _relay(self) -> None:
        await self._news.wait()
        self._news.clear()
        for club_id, latest in (await _ask(self._live_reader, latest_ids, list(self.channels))).items():
            if (channel := self.channels.get(club_id)) and channel.head < latest:
                if frames := await _ask(self._live_reader, read_frames, channel.everything, channel.head):
                    channel.publish(frames)
                if len(frames) == PAGE:
                    self._news.set()

    async def _recheck(self) -> None:
        alike: dict[tuple[int, str], list[Stream]] = {}
        for stream in self.streams:
            alike.setdefault((stream.audience.club_id, stream.credential), []).append(stream)
        for streams in alike.values():
            if not await _ask(self._back_reader, streams[0].still_allowed):
                for stream in streams:
                    stream.end()

    async def _beat(self) -> None:
        for stream in self.streams:
            stream.heartbeat_due = True
            stream.has_work.set()


async def _repeat(chore: Callable[[], Awaitable[None]], rest: float) -> None:
    while True:
        await asyncio.sleep(rest)
        try:
            await chore()
        except Exception as error:
            logger.warning("Live streams can't read the database, and will try again: %s", error)


async def _ask(reader: ThreadPoolExecutor, question: Callable[..., Result], *arguments: Any) -> Result:
    def ask() -> Result:
        try:
            return question(*arguments)
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(reader, ask)
