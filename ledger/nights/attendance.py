"""Arriving and leaving."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from ledger.clubs.callers import Caller
from ledger.clubs.models import Player
from ledger.clubs.names import clean_text, name_key
from ledger.clubs.players import MatchedPlayers, referenced_player, resolve_players
from ledger.db.bulk_rows import insert_like
from ledger.nights.expected import claim_signups
from ledger.nights.models import Attendance
from ledger.nights.planning import replanning
from ledger.nights.stand_ins import follow_attendance, give_seats_back
from ledger.nights.standings import DRAWS
from ledger.nights.state import NightState, record_change
from ledger.play.sessions import refuse_retired
from ledger.refusals import Conflict, Invalid, refusing_at

MAX_PLAYERS = 1000
MAX_TABLES = MAX_PLAYERS // 2

References = Sequence[Mapping[str, Any]]


def match_arrivals(caller: Caller, references: References) -> MatchedPlayers:
    """Finds the players who are to be checked in. It takes no lock and stores nothing. Refuses over 1,000.

    `references` is as for `resolve_players`, each with an optional `team`.
    """
    refuse_crowd(len(references))
    return MatchedPlayers(caller.club, references)


def check_in(caller: Caller, night_id: int, matched: MatchedPlayers) -> None:
    """Marks players as present, under the club's lock, and plans again. Refuses a retired player, or over 1,000.

    Anyone's sign-up is checked in with them, and gives its team if they have none. A late arrival waits for the next
    seating.
    """
    with replanning(caller, night_id) as state:
        teams = state.teams
        arrived, now = admit(state, matched), NightState(state.night)
        if arrived:
            give_seats_back(caller, now, state.attendances.keys() & arrived)
            follow_attendance(caller, now)
            record_change(state.night, "night.checked_in", players=arrived)
        elif now.teams != teams:
            record_change(state.night, "night.changed")


def admit(state: NightState, matched: MatchedPlayers) -> list[int]:
    """Checks players in, and gives those who weren't present already. The caller holds the club's lock."""
    players = matched.store()
    present = set(state.present)
    refuse_retired(players, already_seated=state.present)
    _refuse_replaced(state, players)
    signed_up_for = claim_signups(state, [each.pk for each in players])
    teams = _teams_in(state, matched.references, [signed_up_for.get(each.pk) for each in players])
    arrived = [each.pk for each in players if each.pk not in present]
    refuse_crowd(len(present) + len(arrived))
    taken = set(state.night.attendances.values_list("draw", flat=True))
    new, returning = [], []
    for player, team in zip(players, teams, strict=True):
        if (attendance := state.attendances.get(player.pk)) is None:
            new.append((player.pk, team or "", draw_number(state, player.pk, taken)))
        elif player.pk not in present or team not in (None, attendance.team):
            attendance.left_at, attendance.team = None, attendance.team if team is None else team
            returning.append(attendance)
    if new:
        insert_like(Attendance(night=state.night), ("player_id", "team", "draw"), new)
    Attendance.objects.bulk_create(
        returning, update_conflicts=True, unique_fields=["id"], update_fields=["left_at", "team"]
    )
    return arrived


def _refuse_replaced(state: NightState, players: Sequence[Player]) -> None:
    replaced = state.replaced
    for index, player in enumerate(players):
        if holder := replaced.get(player.pk):
            detail = _("“%(substitute)s” has taken over from “%(name)s”. To change back, make another substitution.")
            detail %= {"substitute": state.players([holder])[holder], "name": player}
            raise Conflict("place_given_up", detail, at=["players", index])


def draw_number(state: NightState, player_id: int, taken: set[int]) -> int:
    """Draws a player's number for the last tie-break, and adds it to those `taken`."""
    chance = Random(f"{state.night.seed} {player_id}")
    while (number := chance.randrange(1, max(DRAWS, 2 * len(taken)))) in taken:
        pass
    taken.add(number)
    return number


def _teams_in(state: NightState, references: References, otherwise: Sequence[str | None]) -> list[str | None]:
    """Each reference's team as it was first spelled at this night. None where neither it nor `otherwise` gives one."""
    spelled, teams = {name_key(each): each for each in state.teams}, {None: None, "": ""}
    given = [each.get("team") or other or each.get("team") for each, other in zip(references, otherwise, strict=True)]
    for index, typed in enumerate(given):
        if typed is not None and typed not in teams:
            with refusing_at("players", index):
                team = clean_text(typed, "team", required=False)
            teams[typed] = spelled.setdefault(name_key(team), team)
    return [teams[each] for each in given]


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
