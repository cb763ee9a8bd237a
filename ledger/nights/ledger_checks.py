"""For `verify_ledger`: each night's seatings agree with its sessions, and nobody is at two tables."""

from collections import Counter
from collections.abc import Iterator

from ledger.clubs.models import Club, Player
from ledger.nights.kept_results import wrong_results
from ledger.nights.models import Seating, TableSession
from ledger.nights.state import NightState, everyone_at
from ledger.nights.tables import running_seatings
from ledger.upkeep.findings import Finding, club_check


@club_check
def nights_agree_with_their_sessions(club: Club) -> Iterator[Finding]:
    ours = set(Player.objects.filter(club=club).values_list("pk", flat=True))
    for night in club.nights.order_by("pk").iterator():
        state, where = NightState(night), f"night {night.pk}"
        yield from (Finding(where, fault) for fault in _faults_of_night(state, ours))
        for seating in state.seatings:
            places = list(seating.sessions.select_related("session", "table"))
            faults = [*_faults_of_seating(seating, ours), *_faults_of_sessions(state, seating, places)]
            yield from (Finding(f"{where}, seating {seating.number}", fault) for fault in faults)
            for each in places:
                if night.ended_at and not each.session.closed_at:
                    yield Finding(where, f"it has ended, and session {each.session_id} is open", warning=True)
                if not seating.ended_at and not each.broke_up:
                    yield from _wrong_seats(state, seating, each)


def _wrong_seats(state: NightState, seating: Seating, here: TableSession) -> Iterator[Finding]:
    """Reports players whom the seating has at a table, and its session lacks.

    One is only a warning, since undoing a merge can cause it. The session may keep someone who left a finished table.
    """
    players = everyone_at(state.tables(seating)[here.table.number - 1 : here.table.number])
    if missing := set(players).difference(state.merges.people(here.session.seats)):
        where = f"night {state.night.pk}, seating {seating.number}"
        what = f"table {here.table.number} has players {players}, and its session {here.session.seats}"
        yield Finding(where, what, warning=len(missing) == 1)


def _faults_of_night(state: NightState, ours: set[int]) -> Iterator[str]:
    night = state.night
    if [each.number for each in state.seatings] != list(range(1, len(state.seatings) + 1)):
        yield "its seatings aren't numbered 1, 2, 3…"
    if state.started != state.seatings[: len(state.started)]:
        yield "a seating started before an earlier one"
    if night.ended_at and state.current:
        yield f"it has ended, and seating {state.current.number} hasn't"
    check_ins = list(night.attendances.values_list("player", "draw"))
    if strangers := {player for player, _draw in check_ins} - ours:
        yield f"player {min(strangers)}, who is checked in, isn't of this club"
    if len({draw for _player, draw in check_ins}) < len(check_ins):
        yield "two players have drawn the same number"
    if night.adjustments.exclude(adjustment__club=night.club_id, adjustment__game=night.game, adjustment__session=None):
        yield "it counts a penalty or bonus of another club, game or session"


def _faults_of_seating(seating: Seating, ours: set[int]) -> Iterator[str]:
    seats = Counter(everyone_at(seating.tables))
    if strangers := {*seats, *seating.sitting_out, *seating.entrants} - ours:
        yield f"player {min(strangers)} isn't of this club"
    if twice := [player for player, count in seats.items() if count > 1]:
        yield f"player {twice[0]} has two seats"


def _faults_of_sessions(state: NightState, seating: Seating, places: list[TableSession]) -> Iterator[str]:
    night, tables = state.night, dict(enumerate(seating.tables, start=1))
    if places and not seating.started_at:
        yield "it has sessions, and hasn't started"
    in_use = {each.table.number: each.session for each in places if not each.broke_up}
    for each in places:
        if (each.session.club_id, each.session.game, each.table.night_id) != (night.club_id, night.game, night.pk):
            yield f"session {each.session_id} is of another club, game or night"
    for number, players in tables.items() if seating.started_at else ():
        if players and number not in in_use:
            yield f"table {number} has players and no session"
    for number in sorted(in_use.keys() - {number for number, players in tables.items() if players}):
        yield f"table {number} has a session and no players"


@club_check
def nobody_is_at_two_tables(club: Club) -> Iterator[Finding]:
    nights: dict[int, int] = {}
    for seating in running_seatings(club.pk):
        for person in set(everyone_at(NightState(seating.night).tables(seating))):
            if (other := nights.setdefault(person, seating.night_id)) != seating.night_id:
                yield Finding(f"night {seating.night_id}", f"player {person} is also at a table of night {other}")


@club_check
def kept_results_equal_the_standings(club: Club) -> Iterator[Finding]:
    for night in wrong_results(club.pk):
        yield Finding(f"night {night.pk}", "its kept places differ from its standings; run rebuild_statistics")
