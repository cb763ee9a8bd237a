"""Scores that the organiser enters: a table's paper slip, and penalties and bonuses."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.clubs.players import referenced_player
from ledger.clubs.roles import Role
from ledger.nights.attendance import not_checked_in
from ledger.nights.models import TableSession
from ledger.nights.state import NightState, get_night
from ledger.nights.tables import refuse_during_deal
from ledger.play.adjustments import adjust_in_club, adjust_in_session
from ledger.play.corrections import Correction, correct_round
from ledger.play.hooks import Kind
from ledger.play.models import Adjustment
from ledger.play.recording import Draft, plan_round, record
from ledger.play.sessions import close_session, reopen_session
from ledger.refusals import Conflict, Invalid, Missing, Refusal, refusing_at


def table_in(state: NightState, seating_number: int, table_number: int) -> TableSession:
    """The session at that table of that seating. Refuses with `table_not_found`."""
    places = state.seating(seating_number).sessions.filter(broke_up=False).select_related("session", "table")
    if here := next((each for each in places if each.table.number == table_number), None):
        return here
    detail = _("Table %(table)s has no session in seating %(seating)s.")
    raise Missing("table_not_found", detail % {"table": table_number, "seating": seating_number})


def played_totals(state: NightState, here: TableSession, *, without: int | None = None) -> Counter[int]:
    """Each person's total from the table's rounds, less the one numbered `without`, and with no penalties."""
    totals: Counter[int] = Counter()
    for played in here.session.rounds.standing():
        if played.number != without:
            totals.update({state.merges.person(each): score for each, score in played.scores_by_player.items()})
    return totals


def hand_in(caller: Caller, night_id: int, seating: int, table: int, totals: Sequence[tuple[int, int]]) -> None:
    """Makes a table's totals those of its slip, given as pairs of player id and total, and closes its session.

    One round holds whatever a phone hasn't recorded, so nothing counts twice; entering the slip again corrects that
    round. Refuses totals that don't sum to zero, or aren't for exactly those at the table. Once the session is closed,
    also after the night's end, it takes an admin.
    """
    with club_write(caller.club.pk):
        state = NightState(get_night(caller, night_id))
        here = table_in(state, seating, table)
        refuse_during_deal([here])
        if here.session.closed_at:
            caller.require(Role.ADMIN)
        session, people = here.session, state.merges.people(here.session.seats)
        given = {state.merges.person(each): total for each, total in totals}
        if len(totals) != len(people) or given.keys() != set(people):
            names = ", ".join(str(state.players(people)[each]) for each in people)
            detail = _("Give one total for each at this table: %(names)s.") % {"names": names}
            raise Conflict("wrong_players", detail, at=["totals"])
        if off := sum(given.values()):
            detail = _("The totals add up to %(sum)s, and must add up to 0.") % {"sum": f"{off:+}"}
            raise Invalid("slip_not_zero", detail, at=["totals"])
        recorded = played_totals(state, here, without=here.slip)
        if any(total for person, total in recorded.items() if person not in given):
            detail = _("Someone who scored at this table has left it, so enter the rest as a round of its session.")
            raise Conflict("seats_changed", detail, session=session.pk)
        entered = {"scores": [given[each] - recorded[each] for each in people]}
        try:
            if here.slip and session.rounds.standing().filter(number=here.slip).exists():
                seats = [{"id": each} for each in people]
                correct_round(caller, session.pk, here.slip, Correction(entered, _("Slip entered again"), seats))
            elif any(entered["scores"]) or not recorded:
                if session.closed_at:
                    reopen_session(caller, session.pk)
                write = plan_round(caller, session.pk, Draft(entered, played_at=here.seating.ended_at))
                # It is no further round, so the seating's limit mustn't refuse it.
                here.slip = record(replace(write, kind=Kind.FORGOTTEN))[0].number
                here.save(update_fields=["slip"])
        except Refusal as refusal:
            refusal.at = ("totals",)
            raise
        close_session(caller, session.pk)


def adjust_in_night(caller: Caller, night_id: int, player_id: int, amount: int, reason: str) -> Adjustment:
    """Gives a penalty (below zero) or bonus under the club's lock, also after the night's end.

    For someone who is playing it goes into their session, and so can cost match points. Else it is in the total alone.
    Refuses someone who never checked in.
    """
    with club_write(caller.club.pk):
        state = NightState(get_night(caller, night_id))
        with refusing_at("player"):
            player = referenced_player(caller.club, player_id)
            if player.pk not in state.attendances:
                raise not_checked_in(player)
        for number, table in enumerate(state.tables(state.running) if state.running else [], start=1):
            if state.running and player.pk in table:
                session_id = table_in(state, state.running.number, number).session_id
                return adjust_in_session(caller, session_id, player.pk, amount, reason)
        day = min(state.night.day, caller.club.today())
        adjustment = adjust_in_club(caller, state.night.game, player.pk, amount, reason, day)
        state.night.adjustments.create(adjustment=adjustment)
        return adjustment
