"""Arriving and leaving."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.players import resolve_players
from ledger.nights.models import Attendance, Seating
from ledger.nights.planner.history import History
from ledger.nights.planning import groups_so_far, replanning
from ledger.nights.progress import progress_of
from ledger.nights.state import NightState, record_change
from ledger.nights.tables import seat_tables
from ledger.play.sessions import refuse_retired
from ledger.refusals import Invalid

MAX_PLAYERS = 1000

References = Sequence[Mapping[str, Any]]


def check_in(caller: Caller, night_id: int, players: References) -> None:
    """`players` is as for `resolve_players`. A late arrival waits out the seating that is being played."""
    with replanning(caller, night_id) as state:
        if arrived := admit(caller, state, players):
            record_change(state.night, "night.checked_in", players=arrived)


def admit(caller: Caller, state: NightState, references: References) -> list[int]:
    """Gives those who weren't present already."""
    _refuse_crowd(len(references))
    players = resolve_players(caller.club, references)
    refuse_retired(players, already_seated=state.present)
    arrived = [each.pk for each in players if each.pk not in state.present]
    _refuse_crowd(len(state.present) + len(arrived))
    Attendance.objects.bulk_create(
        (Attendance(night=state.night, player_id=each) for each in arrived),
        update_conflicts=True,
        unique_fields=["night", "player"],
        update_fields=["left_at"],
    )
    return arrived


def _refuse_crowd(count: int) -> None:
    if count > MAX_PLAYERS:
        detail = _("A night takes at most %(most)s players.") % {"most": MAX_PLAYERS}
        raise Invalid("too_many_players", detail, at=["players"])


def check_out(caller: Caller, night_id: int, players: References) -> None:
    """Their scores stay in the standings."""
    with replanning(caller, night_id) as state:
        leaving = [each for each in _attendees(caller, state, players) if each in state.present]
        if not leaving:
            return
        if state.running:
            _give_up_seats(caller, state, state.running, leaving)
        ids = [alias for each in leaving for alias in state.merges.ids_of(each)]
        state.night.attendances.filter(player__in=ids, left_at=None).update(left_at=timezone.now())
        record_change(state.night, "night.checked_out", players=leaving)


def _attendees(caller: Caller, state: NightState, references: References) -> list[int]:
    came = set(state.merges.people(state.night.attendances.values_list("player_id", flat=True)))
    players = resolve_players(caller.club, references)
    for index, player in enumerate(players):
        if player.pk not in came:
            raise not_checked_in(player).inside("players", index)
    return [each.pk for each in players]


def not_checked_in(who: object) -> Invalid:
    return Invalid("not_checked_in", _("“%(name)s” isn't checked in to this night.") % {"name": who})


def _give_up_seats(caller: Caller, state: NightState, seating: Seating, leaving: Sequence[int]) -> None:
    """Whoever is waiting and has played least fills in. A table that is still short breaks up, and its players wait."""
    played, progress = History.of(groups_so_far(state)).played, progress_of(seating)
    waiting = sorted((each for each in state.sitting_out(seating) if each not in leaving), key=played.__getitem__)
    tables = state.tables(seating)
    for number, table in enumerate(tables, start=1):
        staying = [each for each in table if each not in leaving]
        if staying == table or progress[number].finished:
            continue
        if len(staying) + len(waiting) < state.night.room.fewest:
            waiting += staying
            table.clear()
        else:
            table[:] = [waiting.pop(0) if each in leaving else each for each in table if each in staying or waiting]
    seat_tables(caller, state, seating, tables)
