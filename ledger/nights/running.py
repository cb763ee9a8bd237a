"""Starting and ending seatings, and ending the night."""

from dataclasses import dataclass
from datetime import timedelta

from django.db.models import Count, Exists, Max, OuterRef, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clock import sure_now
from ledger.clubs.callers import Caller, system_caller
from ledger.clubs.locking import club_write
from ledger.clubs.models import Club
from ledger.db.snapshots import one_snapshot
from ledger.nights.kept_results import keep_result
from ledger.nights.models import Night, Seating, TableSession
from ledger.nights.planner.designs import Tables
from ledger.nights.planning import plan_afterwards, question_for, replanning, store_plan
from ledger.nights.progress import unfinished_tables
from ledger.nights.results import announce_result
from ledger.nights.state import NightState, changing, everyone_at, get_night, record_change, require_unended
from ledger.nights.tables import close_tables, refuse_during_deal, refuse_two_tables, seat_tables
from ledger.play.models import Session
from ledger.play.sessions import reopen_session
from ledger.refusals import Conflict

FORGOTTEN_AFTER = timedelta(hours=24)
REOPENED_FOR = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class DrawnSeating:
    """A seating that is ready to start."""

    night_id: int
    number: int
    force: bool
    mark: tuple[object, ...]
    plan: dict[Seating, Tables] | None
    """None if the stored one will do."""


def draw_seating(caller: Caller, night_id: int, number: int, *, force: bool = False) -> DrawnSeating:
    """Draws the tables with which a seating is to start. It takes no lock and stores nothing."""
    with one_snapshot():
        seen = NightState(get_night(caller, night_id))
        _require_next(seen, number)
        if seen.running:
            _require_finished(seen.running, force)
        mark = _mark_of(seen)
        question = question_for(seen, about_to_end=True) if _needs_a_new_plan(seen, seen.seating(number)) else None
    return DrawnSeating(night_id, number, force, mark, question.answer() if question else None)


def start_seating(caller: Caller, drawn: DrawnSeating) -> None:
    """Opens a seating's sessions, under the club's lock. If the one before is running, it is ended as by `end_seating`.

    The tables are drawn again only if the night or a score has changed since `draw_seating`.
    """
    number, force, plan = drawn.number, drawn.force, drawn.plan
    with changing(caller, drawn.night_id) as state:
        _require_next(state, number)
        unchanged = _mark_of(state) == drawn.mark
        if state.running:
            _end(caller, state, state.running, force)
        if plan and unchanged:
            store_plan(state.night, plan)
        elif _needs_a_new_plan(state, state.seating(number)):
            store_plan(state.night, question_for(NightState(state.night)).answer())
        _start(caller, NightState(state.night), number)


def _require_next(state: NightState, number: int) -> None:
    require_unended(state.night)
    if state.seating(number).started_at:
        raise Conflict("seating_started", _("This seating has already started."))
    if number != (following := state.upcoming[0].number):
        raise Conflict("seating_out_of_order", _("The next seating is %(number)s.") % {"number": following})


def _mark_of(state: NightState) -> tuple[object, ...]:
    """A value that changes with the players, settings and results that a plan uses."""
    sessions = Session.objects.filter(at_night__seating__night=state.night)
    adjustments = state.night.adjustments.aggregate(Count("pk"), Count("adjustment__reversed_at"))
    return state.night.version, state.merges, sessions.aggregate(Max("changed_at")), adjustments


def _needs_a_new_plan(state: NightState, seating: Seating) -> bool:
    """Whether a seating's tables may be out of date, as after a correction or the undoing of a merge."""
    seated = everyone_at(state.tables(seating))
    seats = len(seated) if seating.by_hand else sum(state.night.room.sizes(len(state.field(seating))))
    fits = len(seated) == len(set(seated) & set(state.present)) == seats
    return state.night.plan_due or state.by_standing(seating) or not fits


def _start(caller: Caller, state: NightState, number: int) -> None:
    night, seating = state.night, state.seating(number)
    if not any(seating.tables):
        raise too_few_players(night)
    if number == 1:
        night.day = caller.club.today()
    seating.is_final, seating.entrants = state.is_final(seating), state.field(seating)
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
    """Closes a seating's sessions. Where it has a limit that some table hasn't reached, that takes `force`."""
    with replanning(caller, night_id) as state:
        seating = state.seating(number)
        if not seating.started_at:
            raise Conflict("seating_not_started", _("This seating hasn't started."))
        if not seating.ended_at:
            _end(caller, state, seating, force)


def _end(caller: Caller, state: NightState, seating: Seating, force: bool) -> None:
    refuse_during_deal(seating.sessions.filter(session__closed_at=None).select_related("session"))
    _require_finished(seating, force)
    _close(caller, state, seating)


def _require_finished(seating: Seating, force: bool) -> None:
    if not force and (playing := unfinished_tables(seating)):
        detail = _("Some tables may have a round in hand: %(tables)s.") % {"tables": ", ".join(map(str, playing))}
        raise Conflict("tables_unfinished", detail, tables=[table.number for table in playing])


def _close(caller: Caller, state: NightState, seating: Seating) -> list[int]:
    """Ends a seating, and gives the ids of the sessions that it closed."""
    closed = close_tables(caller, seating.sessions.all())
    seating.sitting_out, seating.ended_at = state.sitting_out(seating), timezone.now()
    seating.save()
    plan_due = state.night.plan_due or any(map(state.by_standing, state.upcoming[:1]))
    record_change(state.night, "night.seating_ended", plan_due=plan_due, seating=seating.number)
    return closed


def end_night(caller: Caller, night_id: int, *, force: bool = False) -> None:
    """Ends the running seating, drops those to come, and closes every session. Doing it twice changes nothing."""
    with club_write(caller.club.pk):
        state = NightState(get_night(caller, night_id))
        if state.night.ended_at:
            return
        refuse_during_deal(_sessions_of(state.night).filter(session__closed_at=None).select_related("session"))
        if state.running:
            _require_finished(state.running, force)
        _finish(caller, state)


def _sessions_of(night: Night) -> QuerySet[TableSession]:
    return TableSession.objects.filter(seating__night=night)


def _finish(caller: Caller, state: NightState) -> None:
    night, running = state.night, state.running
    night.interrupted = {
        "running": running and running.number,
        "sessions": _close(caller, state, running) if running else [],
        "dropped": list(night.seatings.filter(started_at=None).values("number", "tables", "by_hand", "drawn_for")),
    }
    close_tables(caller, _sessions_of(night))
    night.seatings.filter(started_at=None).delete()
    night.ended_at = timezone.now()
    announce_result(NightState(night))
    record_change(night, "night.ended", plan_due=False)
    keep_result(night)


def resume_night(caller: Caller, night_id: int) -> None:
    """Takes back the end: the seatings that it dropped return, and one that it cut short goes on.

    Refused with `already_seated` if one of that seating's players is by now playing at another night.
    """
    with club_write(caller.club.pk):
        night = get_night(caller, night_id)
        if not night.ended_at:
            return
        interrupted, night.ended_at, night.interrupted = night.interrupted or {}, None, None
        Seating.objects.bulk_create(Seating(night=night, **each) for each in interrupted.get("dropped", []))
        if number := interrupted.get("running"):
            state = NightState(night)
            seating = state.seating(number)
            refuse_two_tables(state, seating, state.tables(seating))
            seating.ended_at, seating.sitting_out = None, []
            seating.save()
            for session_id in interrupted["sessions"]:
                reopen_session(caller, session_id)
        record_change(night, "night.resumed")
    plan_afterwards(night_id)


def end_forgotten_nights() -> None:
    """Ends each night that has been quiet for a day, which frees its players for other nights."""
    since = sure_now() - FORGOTTEN_AFTER
    sessions = TableSession.objects.filter(seating__night=OuterRef("pk"))
    forgotten = Night.objects.filter(
        Exists(sessions), ~Exists(sessions.filter(session__changed_at__gt=since)), ended_at=None, changed_at__lt=since
    ).filter(club__hidden_at=None)
    for night_id, club_id in forgotten.values_list("pk", "club"):
        with club_write(club_id):
            if night := forgotten.filter(pk=night_id).first():
                _finish(system_caller(night.club), NightState(night))


def close_forgotten_sessions() -> None:
    """Closes each session that was reopened after its seating and has been quiet for an hour."""
    forgotten = TableSession.objects.exclude(seating__ended_at=None).filter(
        session__closed_at=None, session__changed_at__lt=sure_now() - REOPENED_FOR
    )
    for club in Club.objects.filter(pk__in=forgotten.values("session__club")):
        with club_write(club.pk):
            close_tables(system_caller(club), forgotten.filter(session__club=club))
