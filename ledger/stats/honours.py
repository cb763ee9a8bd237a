"""A player's honours: the official events in which they, or their team, were among the first three."""

from collections.abc import Sequence
from dataclasses import dataclass

from ledger.clubs.merges import Merges
from ledger.clubs.models import Club
from ledger.nights.kept_results import PODIUM, EndedNight, ended_nights
from ledger.nights.models import Attendance, Night


@dataclass(frozen=True, slots=True)
class Honour:
    night: Night
    place: int
    with_team: bool
    players: int
    """How many played in the event."""


def honours_of(club: Club, person_id: int, game: str, merges: Merges) -> list[Honour]:
    """A person's honours in one game over all time, the latest first. Call it in one snapshot."""
    attended = Attendance.objects.filter(player__in=merges.ids_of(person_id)).values("night")
    return honours_in(ended_nights(club.nights.filter(game=game, official=True, pk__in=attended), merges), person_id)


def honours_in(events: Sequence[EndedNight], person_id: int) -> list[Honour]:
    """A person's first three places in these events, the last event first."""
    return [
        Honour(event.night, place, with_team, len(event.placings))
        for event in reversed(events)
        for own in event.placings
        if own.player_id == person_id
        for place, with_team in ((own.place, False), (own.team_place, True))
        if place and place <= PODIUM
    ]
