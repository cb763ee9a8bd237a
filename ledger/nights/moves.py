"""An admin's changes to who sits where, in the seating that is being played or one to come."""

from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.players import referenced_player
from ledger.nights.attendance import not_checked_in
from ledger.nights.codes import add_tables
from ledger.nights.models import Seating
from ledger.nights.planner.designs import Tables
from ledger.nights.planning import replanning
from ledger.nights.state import NightState, everyone_at, record_change
from ledger.nights.tables import seat_tables
from ledger.refusals import Conflict, Invalid, Malformed, refusing_at


def arrange(caller: Caller, night_id: int, number: int, tables: Tables) -> None:
    """Sets a seating's player ids for table 1, 2, 3… under the club's lock, and plans again.

    Refuses a night or seating that has ended, anyone absent or listed twice, and a table of a wrong size.
    """
    with replanning(caller, night_id) as state:
        seating = state.seating(number)
        allowed, seen = {*state.present, *(everyone_at(state.tables(seating)) if seating.started_at else ())}, set()
        people = [state.merges.people(table) for table in tables]
        for index, table in enumerate(people):
            for seat, person in enumerate(table):
                with refusing_at("tables", index, seat):
                    if person not in allowed:
                        raise not_checked_in(referenced_player(caller.club, person))
                    if person in seen:
                        name = referenced_player(caller.club, person)
                        raise Invalid("player_twice", _("“%(name)s” is listed twice.") % {"name": name})
                seen.add(person)
        with refusing_at("tables"):
            _rearrange(caller, state, seating, people)


def move_player(
    caller: Caller, night_id: int, number: int, player: int, *, table: int | None = None, swap_with: int | None = None
) -> None:
    """Moves a player to a table's last seat, or swaps them with another. With neither, they sit out.

    It locks, plans and refuses as `arrange` does.
    """
    if table is not None and swap_with is not None:
        raise Malformed("table_or_swap", _("Give either “table” or “swap_with”, not both."))
    with replanning(caller, night_id) as state:
        seating = state.seating(number)
        one, tables = _present(caller, state, player, "player"), state.tables(seating)
        if swap_with is not None:
            other = _present(caller, state, swap_with, "swap_with")
            tables = [[{one: other, other: one}.get(each, each) for each in seats] for seats in tables]
        else:
            tables = [[each for each in seats if each != one] for seats in tables]
        if table is not None:
            if not 1 <= table <= len(tables):
                detail = _("This seating has no table %(number)s.") % {"number": table}
                raise Invalid("unknown_table", detail, at=["table"])
            tables[table - 1].append(one)
        _rearrange(caller, state, seating, tables)


def seat_those_waiting(caller: Caller, night_id: int, number: int) -> None:
    """Opens tables for those sitting out, such as late arrivals, under the club's lock.

    They take the first table numbers that are free. Refuses if too few are waiting, or no table is free.
    """
    with replanning(caller, night_id) as state:
        seating = state.seating(number)
        tables, waiting = state.tables(seating), state.sitting_out(seating)
        if not (sizes := sizes_for_those_waiting(state, seating)):
            raise Conflict("no_table_to_open", _("Too few are waiting to make up a table, or no table is free."))
        for size in sizes:
            if [] not in tables:
                tables.append([])
            tables[tables.index([])], waiting = waiting[:size], waiting[size:]
        _rearrange(caller, state, seating, tables)


def sizes_for_those_waiting(state: NightState, seating: Seating) -> list[int]:
    """The sizes of the tables that could be opened for those sitting out. None can in a final."""
    room = state.night.room
    sizes = [] if state.is_final(seating) else room.sizes(len(state.sitting_out(seating)))
    return sizes[: max(0, room.max_tables - sum(map(bool, seating.tables)))] if room.max_tables else sizes


def _present(caller: Caller, state: NightState, player_id: int, field: str) -> int:
    with refusing_at(field):
        player = referenced_player(caller.club, player_id)
        if player.pk not in state.present:
            raise not_checked_in(player)
    return player.pk


def _rearrange(caller: Caller, state: NightState, seating: Seating, tables: Tables) -> None:
    if seating.ended_at:
        raise Conflict("seating_ended", _("This seating has ended."))
    while tables and not tables[-1]:
        tables.pop()
    _check_sizes(state, seating, tables)
    if seating.started_at:
        seat_tables(caller, state, seating, tables)
    else:
        add_tables(state.night, len(tables))
        seating.tables, seating.by_hand = tables, True
        seating.save()
    record_change(state.night, "night.rearranged", seating=seating.number)


def _check_sizes(state: NightState, seating: Seating, tables: Tables) -> None:
    """Refuses a changed table that is outside the game's limits. One that is already too full may stay so."""
    game, before = GAMES[state.night.game], dict(enumerate(state.tables(seating)))
    most = game.most_players(game.read_rules(state.night.rules))
    for index, table in enumerate(tables):
        was = before.get(index, [])
        if table and table != was and not game.min_players <= len(table) <= max(most, len(was)):
            if len(table) < game.min_players:
                detail, limit = (
                    _("Table %(number)s would be short: the game needs %(limit)s players."),
                    game.min_players,
                )
            else:
                detail, limit = _("Table %(number)s would be too full: it seats %(limit)s players."), most
            raise Invalid("table_size", detail % {"number": index + 1, "limit": limit})
