"""Events as they go down the wire."""

from dataclasses import dataclass
from datetime import tzinfo

from ledger.api.json_bodies import to_bytes
from ledger.events.feed import TABLE_TOPICS, event_document, events_after

HEARTBEAT = b": heartbeat\n\n"
RECONNECT_MILLISECONDS = 2000
PAGE = 200


@dataclass(frozen=True, slots=True)
class Frame:
    """One event, encoded once however many streams carry it."""

    id: int
    kind: str
    session_id: int | None
    text: bytes


@dataclass(frozen=True, slots=True)
class Audience:
    """Which of a club's events a stream carries."""

    club_id: int
    zone: tzinfo
    session_id: int | None = None
    at_table: bool = False
    kinds: frozenset[str] = frozenset()
    """Empty for all."""

    def hears(self, frame: Frame) -> bool:
        ours = self.session_id is None or self.session_id == frame.session_id
        wanted = not self.kinds or frame.kind in self.kinds
        return ours and wanted and (not self.at_table or frame.kind.startswith(TABLE_TOPICS))


def _text(event_id: int, kind: str, data: object) -> bytes:
    return b"id: %d\nevent: %b\ndata: %b\n\n" % (event_id, kind.encode(), to_bytes(data))


def opening(after: int, latest: int) -> bytes:
    """A stream's first message, `ready`. Its id lets a client that is cut off before any event resume without a gap."""
    return b"retry: %d\n" % RECONNECT_MILLISECONDS + _text(after, "ready", {"after": after, "latest": latest})


def read_frames(audience: Audience, after: int) -> list[Frame]:
    """Reads the next page of events from the table. A page that isn't full is the last."""
    events = events_after(audience.club_id, after)
    if audience.session_id is not None:
        events = events.filter(session_id=audience.session_id)
    return [
        Frame(each.pk, each.kind, each.session_id, _text(each.pk, each.kind, event_document(each, audience.zone)))
        for each in events[:PAGE]
    ]


def text_for(audience: Audience, frames: list[Frame]) -> bytes:
    return b"".join(frame.text for frame in frames if audience.hears(frame))
