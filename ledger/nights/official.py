"""Which nights were official events, and how they ended. Leagues are counted from these."""

from dataclasses import dataclass
from datetime import date
from typing import Any

from django.db.models import QuerySet

from ledger.clubs.models import Club
from ledger.nights.models import TableSession
from ledger.nights.standings import NightStanding, night_standings
from ledger.nights.state import NightState


@dataclass(frozen=True, slots=True)
class OfficialEvent:
    id: int
    title: str
    day: date
    rows: list[NightStanding]
    """Best first, and only those who played a round. Merged players are folded into one."""


def official_events(
    club: Club, game: str, first_day: date | None = None, last_day: date | None = None
) -> list[OfficialEvent]:
    """The official events that ended with a result, oldest first, as corrected since. Seven queries each."""
    nights = club.nights.filter(game=game, official=True, day__range=(first_day or date.min, last_day or date.max))
    events = [
        OfficialEvent(each.pk, str(each), each.day, [row for row in night_standings(NightState(each)) if row.rounds])
        for each in nights.exclude(ended_at=None).order_by("day", "pk")
    ]
    return [each for each in events if each.rows]


def official_sessions(club: Club) -> QuerySet[TableSession, Any]:
    """The ids of the sessions of the club's official events, ended or not, for use as a subquery."""
    return TableSession.objects.filter(seating__night__club=club, seating__night__official=True).values("session")
