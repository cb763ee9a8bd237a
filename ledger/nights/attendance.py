"""Arriving and leaving."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.bulk_rows import insert_like
from ledger.clubs.callers import Caller
from ledger.clubs.names import clean_text, name_key
from ledger.clubs.players import MatchedPlayers, referenced_player, resolve_players
from ledger.nights.models import Attendance
from ledger.nights.planner.history import History
from ledger.nights.planning import groups_so_far, replanning
from ledger.nights.progress import progress_of
from ledger.nights.standings import DRAWS, night_standings
from ledger.nights.state import NightState, everyone_at, get_night, record_change, require_unended
from ledger.nights.tables import seat_tables
from ledger.play.sessions import refuse_retired
from ledger.refusals import Conflict, Invalid, refusing_at

MAX_PLAYERS = 1000
MAX_TABLES = MAX_PLAYERS // 2

References = Sequence[Mapping[str, Any]]


def check_in(caller: Caller, night_id: int, players: References) -> None:
    """Marks players as present, under the club's lock, and plans again. Refuses a retired player, or over 1,000.

    `players` is as for `resolve_players`, each with an optional `team`. A late arrival waits for the next seating.
    """
    refuse_crowd(len(players))
    require_unended(get_night(caller, night_id))
    matched = MatchedPlayers(caller.club, players)
    with replanning(caller, night_id) as state:
        teams = state.teams
        arrived, now = admit_matched(state, matched), NightState(state.night)
        if arrived:
            follow_attendance(caller, now)
            record_change(state.night, "night.checked_in", players=arrived)
        elif now.teams != teams:
            record_change(state.night, "night.changed")


def admit(caller: Caller, state: NightState, references: References) -> list[int]:
    """Checks players in, and gives those who weren't present already. The caller holds the club's lock."""
    refuse_crowd(len(references))
    return admit_matched(state, MatchedPlayers(caller.club, references))


def admit_matched(state: NightState, matched: MatchedPlayers) -> list[int]:
    """As `admit`, for players who were matched before the lock was taken."""
    teams, players = _teams_in(state, matched.references), matched.store()
    present = set(state.present)
    refuse_retired(players, already_seated=state.present)
    arrived = [each.pk for each in players if each.pk not in present]
    refuse_crowd(len(present) + len(arrived))
    taken = set(state.night.attendances.values_list("draw", flat=True))
    new, returning = [], []
    for player, team in zip(players, teams, strict=True):
        if (attendance := state.attendances.get(player.pk)) is None:
            new.append((player.pk, team or "", _draw(state, player.pk, taken)))
        elif player.pk not in present or team not in (None, attendance.team):
            attendance.left_at, attendance.team = None, attendance.team if team is None else team
            returning.append(attendance)
    if new:
        insert_like(Attendance(night=state.night), ("player_id", "team", "draw"), new)
    Attendance.objects.bulk_create(
        returning, update_conflicts=True, unique_fields=["id"], update_fields=["left_at", "team"]
    )
    return arrived


def _draw(state: NightState, player_id: int, taken: set[int]) -> int:
    chance = Random(f"{state.night.seed} {player_id}")
    while (number := chance.randrange(1, max(DRAWS, 2 * len(taken)))) in taken:
        pass
    taken.add(number)
    return number


def _teams_in(state: NightState, references: References) -> list[str | None]:
    """Each as it was first spelled at this night. None where a reference gives no team."""
    spelled, teams = {name_key(each): each for each in state.teams}, {None: None, "": ""}
    for index, reference in enumerate(references):
        if (typed := reference.get("team")) not in teams:
            with refusing_at("players", index):
                team = clean_text(reference["team"], "team", required=False)
            teams[typed] = spelled.setdefault(name_key(team), team)
    return [teams[each.get("team")] for each in references]


def refuse_crowd(count: int) -> None:
    if count > MAX_PLAYERS:
        detail = _("A night takes at most %(most)s players.") % {"most": MAX_PLAYERS}
        raise Invalid("too_many_players", detail, at=["players"])


def change_entrant(caller: Caller, night_id: int, player_id: int, **changes: Any) -> None:
    """Sets someone's `team` (blank for none), or the `table` that they are pinned to (None for any).

    Both apply from the next seating. A table takes one pinned player, since two would meet in every seating.
    """
    with replanning(caller, night_id) as state:
        player = referenced_player(caller.club, player_id)
        if (attendance := state.attendances.get(player.pk)) is None:
            raise not_checked_in(player)
        if "team" in changes:
            team = clean_text(changes["team"], "team", required=False)
            attendance.team = next((each for each in state.teams if name_key(each) == name_key(team)), team)
        if (table := changes.get("table", attendance.pinned_to)) not in (None, attendance.pinned_to):
            _check_pin(caller, state, table)
        attendance.pinned_to = table
        attendance.save()
        record_change(state.night, "night.changed")


def _check_pin(caller: Caller, state: NightState, table: int) -> None:
    if not 1 <= table <= (state.night.max_tables or MAX_TABLES):
        raise Invalid("unknown_table", _("The room has no table %(number)s.") % {"number": table}, at=["table"])
    if other := next((person for person, number in state.pins.items() if number == table), None):
        detail = _("“%(name)s” is pinned to that table, and the two would meet in every seating.")
        raise Conflict("table_pinned", detail % {"name": referenced_player(caller.club, other)}, at=["table"])


def check_out(caller: Caller, night_id: int, players: References) -> None:
    """Marks players as gone and frees their seats; their scores stay. Refuses anyone who never checked in."""
    refuse_crowd(len(players))
    with replanning(caller, night_id) as state:
        present = set(state.present)
        leaving = [each for each in _attendees(caller, state, players) if each in present]
        ids = [alias for each in leaving for alias in state.merges.ids_of(each)]
        state.night.attendances.filter(player__in=ids, left_at=None).update(left_at=timezone.now())
        reseated = follow_attendance(caller, NightState(state.night))
        if leaving:
            record_change(state.night, "night.checked_out", players=leaving)
        elif reseated:
            record_change(state.night, "night.changed")


def _attendees(caller: Caller, state: NightState, references: References) -> list[int]:
    came = set(state.merges.people(state.night.attendances.values_list("player_id", flat=True)))
    players = resolve_players(caller.club, references)
    for index, player in enumerate(players):
        if player.pk not in came:
            raise not_checked_in(player).inside("players", index)
    return [each.pk for each in players]


def not_checked_in(who: object) -> Invalid:
    return Invalid("not_checked_in", _("“%(name)s” isn't checked in to this night.") % {"name": who})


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
    """Who has played least; for a final, who stands highest."""
    if state.running and state.running.is_final:
        return [each.player_id for each in night_standings(state)]
    return sorted(state.present, key=History.of(groups_so_far(state)).played.__getitem__)
