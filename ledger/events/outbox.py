"""Adds events, in the transaction of the change that they tell of."""

import json
from collections.abc import Sequence
from typing import Any

from ledger.clubs.locking import club_write
from ledger.db.bulk_rows import insert_like
from ledger.events.kinds import EVENT_KINDS
from ledger.events.models import Event

NewEvent = tuple[str, int | None, str]
"""An event's kind, session and data, as they are stored."""


def new_event(kind: str, session_id: int | None = None, **data: Any) -> NewEvent:
    """Makes an event. `data` has no name, secret or hidden card, since watchers and webhooks read it."""
    assert kind in EVENT_KINDS, f"{kind} isn't listed in events/kinds.py"
    return kind, session_id, json.dumps(data)


def announce(club_id: int, kind: str, session_id: int | None = None, **data: Any) -> None:
    """Adds a `new_event`, under the club's lock."""
    announce_all(club_id, [new_event(kind, session_id, **data)])


def announce_all(club_id: int, events: Sequence[NewEvent]) -> None:
    with club_write(club_id):
        insert_like(Event(club_id=club_id), ("kind", "session_id", "data"), events)
