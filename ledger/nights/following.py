"""Hooks by which a night refuses or follows changes that are made outside it, such as on the pad."""

from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.merges import Merges
from ledger.clubs.models import Player
from ledger.nights.attendance import admit, match_arrivals
from ledger.nights.line_ups import note_change_of_seats
from ledger.nights.models import Night, TableSession
from ledger.nights.planning import plan_afterwards
from ledger.nights.state import NightState, everyone_at, record_change
from ledger.nights.tables import refuse_two_tables, running_seatings
from ledger.play.models import Session
from ledger.refusals import Conflict


def follow_reseating(caller: Caller, session: Session) -> None:
    """Copies a session's seat change into its seating. Whoever sits down is checked in; who gets up sits out."""
    playing = TableSession.objects.filter(session=session, broke_up=False, seating__ended_at=None)
    if (here := playing.select_related("seating__night", "table").first()) is None:
        return
    state, seating = NightState(here.seating.night), here.seating
    tables, players = state.tables(seating), state.merges.people(session.seats)
    if (was := tables[here.table.number - 1]) == players:
        return
    tables[here.table.number - 1] = players
    refuse_two_tables(state, seating, tables)
    admit(state, match_arrivals(caller, [{"id": each} for each in players if each not in was]))
    note_change_of_seats(here, was)
    seating.tables = tables
    seating.save(update_fields=["tables"])
    record_change(state.night, "night.rearranged", seating=seating.number)
    plan_afterwards(state.night.pk)


def follow_merge(caller: Caller, person: int) -> None:
    club_id = caller.club.pk
    ids = Merges.of(club_id).ids_of(person)
    seated = [each for seating in running_seatings(club_id) for each in everyone_at(seating.tables) if each in ids]
    if len(seated) > 1:
        detail = _(
            "“%(one)s” and “%(other)s” both have a seat at a club night just now. Take one off their table first."
        )
        one, other = (Player.objects.get(pk=each) for each in seated[:2])
        raise Conflict("both_seated", detail % {"one": one, "other": other})
    for night in Night.objects.filter(club_id=club_id, ended_at=None, attendances__player__in=ids).distinct():
        # A night at which only one of the two is known needs no new plan: its readers fold the id.
        if night.attendances.filter(player__in=ids).count() > 1:
            record_change(night, "night.changed")
            plan_afterwards(night.pk)
