"""Who played with whom in a night. A round says so itself, and a paper slip by the seats that its table has had."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.db.models import F, Max
from django.utils import timezone

from ledger.nights.models import TableSession
from ledger.nights.planner.designs import Tables
from ledger.nights.state import NightState, everyone_at
from ledger.play.models import Round


def note_change_of_seats(here: TableSession, before: Sequence[int]) -> None:
    """Remembers who sat at a table until now."""
    here.earlier_seats.append({"seats": list(before), "until": timezone.now().isoformat()})
    here.save(update_fields=["earlier_seats"])


def line_ups(state: NightState) -> defaultdict[int, Tables]:
    """By seating id, the groups who played rounds that stand, in the order in which they last played."""
    rounds = Round.objects.standing().filter(session__at_night__seating__night=state.night)
    slips = rounds.filter(number=F("session__at_night__slip"))
    by_seats = rounds.exclude(pk__in=slips).values_list("session__at_night__seating", "seats")
    found = list(by_seats.annotate(at=Max("played_at"), last=Max("position")))
    columns = ("session__at_night__seating", "seats", "played_at", "position")
    for seating_id, named, at, position, *table in slips.values_list(
        *columns, "session__seats", "session__at_night__earlier_seats"
    ):
        found += [(seating_id, seats, until, position) for seats, until in _on_paper(state, named, at, *table)]
    groups: defaultdict[int, Tables] = defaultdict(list)
    for seating_id, seats, _at, _position in sorted(found, key=lambda each: each[2:]):
        groups[seating_id].append(list(dict.fromkeys(state.merges.people(seats))))
    return groups


def _on_paper(
    state: NightState, named: list[int], at: datetime, seats: list[int], earlier: list[dict[str, Any]]
) -> list[tuple[list[int], datetime]]:
    """The groups that a slip stands for, and when each last played: those of the table's that it names whole."""
    people = set(state.merges.people(named))
    sat = [(each["seats"], datetime.fromisoformat(each["until"])) for each in earlier]
    sat.append((seats, max([at, *(until for _group, until in sat)])))
    groups = [(group, until) for group, until in sat if people.issuperset(state.merges.people(group))]
    if people.issubset(state.merges.people(everyone_at(group for group, _until in groups))):
        return groups
    # Someone was written into the slip's round by a correction, so all that is known is that these shared a table.
    return [(named, at)]
