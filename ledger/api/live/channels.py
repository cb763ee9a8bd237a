"""Open streams, and what each has still to be sent."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import takewhile

from ledger.api.live.frames import PAGE, Audience, Frame


@dataclass(eq=False, slots=True)
class Stream:
    """One open stream. It keeps a position and no queue, so a slow reader catches up from the table."""

    audience: Audience
    position: int
    """It has been given every event of its own up to this id."""
    latest: int
    """The club's last event when it opened."""
    credential: str
    still_allowed: Callable[[], bool]
    """Asks the database. Streams of one club with the same `credential` share the answer."""
    has_work: asyncio.Event = field(default_factory=asyncio.Event)
    heartbeat_due: bool = False
    ended: bool = False

    def end(self) -> None:
        self.ended = True
        self.has_work.set()


class Channel:
    """One club's streams, and its latest events: all of those after `floor`, up to `head`."""

    def __init__(self, first: Stream) -> None:
        self.everything = Audience(first.audience.club_id, first.audience.zone)
        self.floor = self.head = first.latest
        self.recent: deque[Frame] = deque()
        self.streams: set[Stream] = set()

    def publish(self, frames: list[Frame]) -> None:
        was, self.head = self.head, frames[-1].id
        self.recent.extend(frames)
        while len(self.recent) > PAGE:
            self.floor = self.recent.popleft().id
        sessions = {None, *(frame.session_id for frame in frames)}
        for stream in self.streams:
            if stream.position < was or stream.audience.session_id in sessions:
                stream.has_work.set()
            else:
                stream.position = max(stream.position, self.head)

    def since(self, position: int) -> list[Frame]:
        """The frames after `position`, which must be `floor` or later."""
        return list(takewhile(lambda frame: frame.id > position, reversed(self.recent)))[::-1]
