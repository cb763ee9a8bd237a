"""Starting and ending seatings, and ending the night."""

from datetime import timedelta

from django.db.models import Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller, system_caller
from ledger.clubs.locking import club_write
from ledger.nights.models import Night, Seating, TableSession
from ledger.nights.planning import plan_if_due, replanning
from ledger.nights.progress import unfinished_tables
from ledger.nights.state import NightState, changing, everyone_at, get_night, record_change
from ledger.nights.tables import refuse_during_deal, seat_tables
from ledger.play.sessions import close_session
from ledger.refusals import Conflict

FORGOTTEN_AFTER = timedelta(hours=24)


def start_seating(caller: Caller, night_id: int, number: int, *, force: bool = False) -> None:
    """Opens its tables' sessions. If the seating before is still running, it is ended as by `end_seating`."""
    with changing(caller, night_id) as state:
        if state.seating(number).started_at:
            raise Conflict("seating_started", _("This seating has already started."))
        if number != (following := state.upcoming[0].number):
            raise Conflict("seating_out_of_order", _("The next seating is %(number)s.") % {"number": following})
        if state.running:
            _end(caller, state, state.running, force)
        if _needs_a_new_plan(state, state.seating(number)):
            record_change(state.night, "night.changed")
        plan_if_due(night_id)
        _start(caller, NightState(get_night(caller, night_id)), number)


def _needs_a_new_plan(state: NightState, seating: Seating) -> bool:
    """A correction may have moved the standings, and undoing a merge may have changed who is present."""
    seated = everyone_at(state.tables(seating))
    seats = len(seated) if seating.by_hand else sum(state.night.room.sizes(len(state.present)))
    return state.by_standing(seating) or not len(seated) == len(set(seated) & set(state.present)) == seats


def _start(caller: Caller, state: NightState, number: int) -> None:
    night, seating = state.night, state.seating(number)
    if not any(seating.tables):
        raise too_few_players(night)
    if number == 1:
        night.day = caller.club.today()
    seating.started_at = timezone.now()
    set_limits(night, seating)
    seat_tables(caller, state, seating, state.tables(seating))
    record_change(night, "night.seating_started", plan_due=False, seating=number)


def too_few_players(night: Night) -> Conflict:
    detail = _("A table needs %(least)s players. Check in more first.") % {"least": night.room.fewest}
    return Conflict("too_few_present", detail)


def set_limits(night: Night, seating: Seating) -> None:
    assert seating.started_at
    seating.rounds = night.rounds
    seating.time_up_at = seating.started_at + timedelta(minutes=night.minutes) if night.minutes else None


def end_seating(caller: Caller, night_id: int, number: int, *, force: bool = False) -> None:
    """Closes its sessions. Where it has a limit that some table hasn't reached, that takes `force`."""
    with replanning(caller, night_id) as state:
        seating = state.seating(number)
        if not seating.started_at:
            raise Conflict("seating_not_started", _("This seating hasn't started."))
        if not seating.ended_at:
            _end(caller, state, seating, force)


def _end(caller: Caller, state: NightState, seating: Seating, force: bool) -> None:
    refuse_during_deal(seating.sessions.filter(session__closed_at=None))
    if not force and (playing := unfinished_tables(seating)):
        detail = _("Some tables may have a round in hand: %(tables)s.") % {"tables": ", ".join(map(str, playing))}
        raise Conflict("tables_unfinished", detail, tables=[table.number for table in playing])
    _close(caller, state, seating)


def _close(caller: Caller, state: NightState, seating: Seating) -> None:
    for session_id in seating.sessions.filter(session__closed_at=None).values_list("session", flat=True):
        close_session(caller, session_id)
    seating.sitting_out, seating.ended_at = state.sitting_out(seating), timezone.now()
    seating.save()
    plan_due = state.night.plan_due or any(map(state.by_standing, state.upcoming[:1]))
    record_change(state.night, "night.seating_ended", plan_due=plan_due, seating=seating.number)


def end_night(caller: Caller, night_id: int, *, force: bool = False) -> None:
    """Ends the running seating, drops those to come, and stops the printed codes. Doing it twice changes nothing."""
    with club_write(caller.club.pk):
        state = NightState(get_night(caller, night_id))
        if state.running:
            _end(caller, state, state.running, force)
        if not state.night.ended_at:
            _finish(state.night)


def _finish(night: Night) -> None:
    night.seatings.filter(started_at=None).delete()
    night.ended_at = timezone.now()
    record_change(night, "night.ended", plan_due=False)


def end_forgotten_nights() -> None:
    """One that was left running would hold its players at their tables, and keep its printed codes alive."""
    since = timezone.now() - FORGOTTEN_AFTER
    sessions = TableSession.objects.filter(seating__night=OuterRef("pk"))
    forgotten = Night.objects.filter(
        Exists(sessions), ~Exists(sessions.filter(session__changed_at__gt=since)), ended_at=None, changed_at__lt=since
    )
    for night_id, club_id in forgotten.values_list("pk", "club"):
        with club_write(club_id):
            if night := forgotten.filter(pk=night_id).first():
                state = NightState(night)
                if state.running:
                    _close(system_caller(night.club), state, state.running)
                _finish(night)
