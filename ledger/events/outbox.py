from collections.abc import Iterable
from typing import Any

from ledger import rows
from ledger.clubs.locking import club_write
from ledger.events.models import Event


def announce(club_id: int, kind: str, session_id: int | None = None, **data: Any) -> None:
    """Adds an event, under the club's lock and in the caller's transaction.

    `data` holds ids and numbers: no name, secret or hidden card, since watchers and webhooks read it.
    """
    announce_each(club_id, kind, session_id, [data])


def announce_each(club_id: int, kind: str, session_id: int | None, each: Iterable[dict[str, Any]]) -> None:
    """As `announce`, with one event for each `data`."""
    with club_write(club_id):
        rows.insert([Event(club_id=club_id, kind=kind, session_id=session_id, data=data) for data in each])
