"""The running seating's tables as people leave and come back."""

from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta

from django.utils import timezone

from ledger.clubs.callers import Caller
from ledger.clubs.roles import Role
from ledger.nights.models import TableSession
from ledger.nights.planner.history import History
from ledger.nights.planning import groups_so_far
from ledger.nights.progress import progress_of
from ledger.nights.standings import night_standings
from ledger.nights.state import NightState, everyone_at
from ledger.nights.tables import seat_tables
from ledger.play import hooks
from ledger.play.sessions import reopen_session

# Someone who is back within this long was checked out by mistake, and their stand-in gives the seat up again.
A_MISTAKE_WITHIN = timedelta(minutes=10)


def follow_attendance(caller: Caller, state: NightState) -> bool:
    """Takes those who have left out of the running seating, and says whether anything changed.

    Whoever is waiting fills in, and a table that is still short breaks up. A table that has finished only loses them:
    its session keeps their seat, so its last round can still be put right, until it is given more to play.
    """
    if (seating := state.running) is None:
        return False
    present, before, progress = set(state.present), state.tables(seating), progress_of(seating)
    unseated = present.difference(everyone_at(before))
    tables, to_reseat = [list(each) for each in before], []
    for number, here in sorted(progress.items()):
        seats, table = state.merges.people(here.session.seats), tables[number - 1]
        if seats != table or not present.issuperset(seats):
            # Someone who comes back finds the seat that nobody took.
            table[:] = [each for each in seats if each in unseated or (each in table and each in present)]
            unseated.difference_update(table)
            to_reseat += [number] if table != seats and not (here.finished and table) else []
    if tables == before and not to_reseat:
        return False
    seating.tables = [list(each) for each in tables]
    waiting = [each for each in _next_in_line(state) if each in unseated]
    for number in to_reseat:
        table, seats = tables[number - 1], state.merges.people(progress[number].session.seats)
        if progress[number].finished or len(table) + len(waiting) < state.night.room.fewest:
            waiting += table
            table.clear()
        else:
            table[:] = [each if each in table else waiting.pop(0) for each in seats if each in table or waiting]
    seat_tables(caller, state, seating, tables, also=to_reseat)
    return True


def _next_in_line(state: NightState) -> list[int]:
    """Those who may stand in, in order: who has played least, or for a final who stands highest."""
    assert state.running
    if state.running.is_final:
        return [each.player_id for each in night_standings(state)]
    return sorted(state.field(state.running), key=History.of(groups_so_far(state)).played.__getitem__)


def give_seats_back(caller: Caller, state: NightState, returning: Collection[int]) -> None:
    """Puts a table back as it was before one of these left it, if all its players are free and it hasn't moved on."""
    if not returning or (seating := state.running) is None:
        return
    for here in seating.sessions.filter(slip=None).select_related("session", "table").order_by("-pk"):
        tables, at = state.tables(seating), here.table.number - 1
        tables += [[] for _ in range(at + 1 - len(tables))]
        was, now = state.merges.people(_seats_before_a_leaver(here)), tables[at]
        free = set(state.present).difference(everyone_at(each for each in tables if each is not now))
        if not free.issuperset(was) or not any(each in was and each not in now for each in returning):
            continue
        if here.broke_up and now:
            continue
        earlier = here.earlier_seats[: None if here.broke_up else -1]
        if here.broke_up:
            # Whoever may check people in may also undo what a check-out did.
            reopen_session(replace(caller, role=Role.ADMIN), here.session_id)
            seating.sessions.filter(pk=here.pk).update(broke_up=False)
        tables[at] = was
        seat_tables(caller, state, seating, tables)
        seating.sessions.filter(pk=here.pk).update(earlier_seats=earlier)


def _seats_before_a_leaver(here: TableSession) -> list[int]:
    """The seats of a table that broke up, or of one that changed them just now and has recorded nothing since."""
    if here.broke_up:
        return list(here.session.seats)
    if not here.earlier_seats or here.session.closed_at:
        return []
    changed = datetime.fromisoformat(here.earlier_seats[-1]["until"])
    if changed < timezone.now() - A_MISTAKE_WITHIN or here.session.rounds.standing().filter(played_at__gt=changed):
        return []
    return [] if any(hook(here.session) for hook in hooks.round_in_hand) else list(here.earlier_seats[-1]["seats"])
