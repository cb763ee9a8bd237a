"""Caches what many people watch, such as the board, so it is worked out once for each change in the club."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar, cast

from django.utils import timezone
from django.utils.translation import get_language

from ledger.db.snapshots import one_snapshot
from ledger.events.models import Event
from ledger.nights.models import Night
from ledger.nights.state import NightState

# In each process. A board of 1,000 players takes about a megabyte.
KEPT = 32

Made = TypeVar("Made")


@dataclass(slots=True)
class _Slot:
    lock: threading.Lock = field(default_factory=threading.Lock)
    mark: object = None
    value: Any = None


@lru_cache(KEPT)
def _slot(_make: object, _night_id: int, _language: str) -> _Slot:
    return _Slot()


def remembered(night: Night, make: Callable[[NightState], Made]) -> Made:
    """What `make` gives for the night as it is now, in the reader's language. Others share it, so don't change it."""
    slot, club = _slot(make, night.pk, get_language()), night.club
    with slot.lock, one_snapshot(), timezone.override(club.zone):
        # Asked as a range for PostgreSQL's sake, as in the feed. The time tells a restored database's events apart.
        events = Event.objects.filter(club_id__gte=club.pk, club_id__lte=club.pk).order_by("-club_id", "-pk")
        mark = events.values_list("pk", "created_at").first(), club.name, club.red_wins, club.time_zone
        if mark != slot.mark:
            slot.value = make(NightState(Night.objects.select_related("club").get(pk=night.pk)))
            slot.mark = mark
        return cast(Made, slot.value)
