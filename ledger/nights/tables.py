"""Putting people at the tables of the seating that is being played, and nobody at two."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import zip_longest

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.models import NAME_LENGTH, Player
from ledger.db.bulk_rows import insert_like
from ledger.nights.codes import add_tables
from ledger.nights.line_ups import note_change_of_seats
from ledger.nights.models import NightTable, Seating, TableSession
from ledger.nights.planner.designs import Tables
from ledger.nights.state import NightState, everyone_at
from ledger.play import hooks
from ledger.play.bulk_sessions import close_sessions, open_sessions
from ledger.play.sessions import close_session
from ledger.play.setups import change_session
from ledger.refusals import Conflict


def running_seatings(club_id: int) -> list[Seating]:
    seatings = Seating.objects.filter(night__club_id=club_id, night__ended_at=None, ended_at=None)
    return list(seatings.exclude(started_at=None).select_related("night"))


def refuse_two_tables(state: NightState, seating: Seating, tables: Tables) -> None:
    """Refuses `tables`, which `seating` is about to become, if anyone would sit at two, at any of the club's nights."""
    ours = Counter(everyone_at(tables))
    for other in running_seatings(state.night.club_id):
        for number, table in enumerate((state if other == seating else NightState(other.night)).tables(other), start=1):
            for player in table:
                twice = ours[player] > 1 if other == seating else player in ours
                if twice:
                    raise _already_seated(player, other.night.tables.get(number=number))


def _already_seated(player_id: int, table: NightTable) -> Conflict:
    detail = _("“%(name)s” is playing at “%(table)s” of “%(night)s”, and nobody can be at two tables at once.")
    detail %= {"name": Player.objects.get(pk=player_id), "table": table, "night": table.night}
    return Conflict("already_seated", detail, player=player_id, night=table.night_id, table=table.number)


def refuse_during_deal(sessions: Iterable[TableSession]) -> None:
    for each in sessions:
        if any(under_way(each.session) for under_way in hooks.round_in_hand):
            detail = _("“%(table)s” is in the middle of a refereed round. Finish it or abandon it first.")
            raise Conflict("deal_running", detail % {"table": each.table}, session=each.session_id)


def close_tables(caller: Caller, places: QuerySet[TableSession]) -> list[int]:
    """Closes those of these sessions that are open, and gives their ids."""
    return close_sessions(caller, list(places.filter(session__closed_at=None).values_list("session", flat=True)))


def seat_tables(
    caller: Caller, state: NightState, seating: Seating, tables: Tables, *, also: Collection[int] = ()
) -> None:
    """Opens, reseats and closes the sessions of the tables that change, and of those whose numbers are in `also`."""
    refuse_two_tables(state, seating, tables)
    before = state.tables(seating)
    add_tables(state.night, len(tables))
    places = list(state.night.tables.all())
    in_use = {each.table_id: each for each in seating.sessions.filter(broke_up=False).select_related("session")}
    # Saved first, so that the sessions' changes aren't taken for ones made on the pad.
    seating.tables = tables
    seating.save()
    new = {}
    for index, (was, players) in enumerate(zip_longest(before, tables, fillvalue=())):
        place = places[index]
        if here := in_use.get(place.pk):
            if players != was or place.number in also:
                _reseat(caller, here, players)
        elif players:
            new[place] = players
    if new:
        _open(caller, state, seating, new)


def _open(caller: Caller, state: NightState, seating: Seating, tables: Mapping[NightTable, Sequence[int]]) -> None:
    prefix = f"{seating} · "
    titled = [(f"{prefix}{table}"[:NAME_LENGTH], players) for table, players in tables.items()]
    sessions = open_sessions(caller, state.night.game, state.night.rules, titled)
    places = [(table.pk, session.pk) for table, session in zip(tables, sessions, strict=True)]
    insert_like(TableSession(seating=seating), ("table_id", "session_id"), places)
    # A table that forms again with some of its players goes on with the same sheet of paper.
    broken = seating.sessions.filter(broke_up=True, session__rounds=None).select_related("session", "table")
    for former in broken.order_by("pk"):
        if set(state.merges.people(former.session.seats)).intersection(tables.get(former.table, ())):
            here = seating.sessions.get(table=former.table, broke_up=False)
            here.earlier_seats = former.earlier_seats
            note_change_of_seats(here, former.session.seats)


def _reseat(caller: Caller, here: TableSession, players: Collection[int]) -> None:
    if not here.session.closed_at:
        refuse_during_deal([here])
    if players and not here.session.closed_at:
        if (
            change_session(caller, here.session_id, players=[{"id": each} for each in players]).seats
            != here.session.seats
        ):
            note_change_of_seats(here, here.session.seats)
    elif not players:
        close_session(caller, here.session_id)
        here.broke_up = True
        here.save(update_fields=["broke_up"])
    else:
        detail = _("“%(table)s” has closed its session. Reopen it to change who sits there.")
        raise Conflict("session_closed", detail % {"table": here.table}, session=here.session_id)
