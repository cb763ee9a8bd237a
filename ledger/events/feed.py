"""Reading a club's events in order. Its ids are in commit order, so reading on from an id never skips one."""

from collections.abc import Collection
from datetime import tzinfo
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery

from ledger.clubs.models import Club
from ledger.events.models import Event

# What is seen by sitting at the table. A credential for one session gets nothing else, such as a report's events.
TABLE_TOPICS = ("session.", "round.", "adjustment.", "top_up.", "deal.")


def events_after(club_id: int, after: int) -> QuerySet[Event]:
    return Event.objects.filter(club_id=club_id, pk__gt=after).order_by("pk")


def latest_id_of(club: OuterRef) -> Subquery:
    """A subquery for the id of a club's last event."""
    # Asked as a range, or PostgreSQL may walk back through every club's events to find a quiet club's last.
    events = Event.objects.filter(club_id__gte=club, club_id__lte=club)
    return Subquery(events.order_by("-club_id", "-pk").values("pk")[:1])


def latest_ids(club_ids: Collection[int]) -> dict[int, int]:
    """Each club's last event id; 0 where nothing has happened yet."""
    clubs = Club.with_hidden.filter(pk__in=club_ids).annotate(latest=latest_id_of(OuterRef("pk")))
    return {club_id: latest or 0 for club_id, latest in clubs.values_list("pk", "latest")}


def latest_id(club_id: int) -> int:
    return latest_ids([club_id])[club_id]


def event_document(event: Event, zone: tzinfo) -> dict[str, Any]:
    """An event as JSON, in the club's zone."""
    return {
        "id": event.pk,
        "kind": event.kind,
        "session": event.session_id,
        "created_at": event.created_at.astimezone(zone).isoformat(),
        "data": event.data,
    }
