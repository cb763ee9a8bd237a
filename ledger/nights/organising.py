"""Opening a night, and changing how it is run."""

import secrets
from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.game_choice import game_named
from ledger.clubs.locking import club_write
from ledger.clubs.names import clean_text, name_key
from ledger.nights.attendance import MAX_PLAYERS, References, admit
from ledger.nights.codes import add_tables, give_board_link
from ledger.nights.models import Night, NightTable, Seating
from ledger.nights.planning import plan_if_due, replanning
from ledger.nights.running import set_limits
from ledger.nights.state import NightState, record_change
from ledger.refusals import Invalid, refusing_at

DEFAULT_SEATINGS = 5
MAX_SEATINGS = 50
MAX_TABLES = MAX_PLAYERS // 2
USUAL_TABLE_SIZE = 6
# The most that each may be. None lifts the limit.
LIMITS = {"rounds": 1000, "minutes": 12 * 60, "max_tables": MAX_TABLES, "by_standing_from": MAX_SEATINGS}
# Whole in any JSON reader.
SEEDS = 2**53


def open_night(
    caller: Caller,
    game: str,
    players: References | None = None,
    *,
    seatings: int = DEFAULT_SEATINGS,
    seed: int | None = None,
    **settings: Any,
) -> Night:
    """With no `players` it waits for check-in. `settings` are those of `change_night`."""
    club = caller.club
    with refusing_at("game"):
        chosen = game_named(game)
    if players is not None and len(players) < chosen.min_players:
        detail = _("A table needs %(least)s players. To check them in later, leave “players” out.")
        raise Invalid("too_few_players", detail % {"least": chosen.min_players}, at=["players"])
    with club_write(club.pk):
        night = Night(club=club, game=game, day=club.today(), seed=_seed(seed))
        night.rules = chosen.read_rules(None, club.default_rules.get(game))
        night.table_size = min(chosen.max_players, max(chosen.min_players, USUAL_TABLE_SIZE))
        give_board_link(night)
        night.save()
        _apply(NightState(night), {"seatings": seatings, **settings})
        record_change(night, "night.opened", game=game, players=admit(caller, NightState(night), players or []))
    plan_if_due(night.pk)
    return night


def _seed(seed: int | None) -> int:
    return secrets.randbelow(SEEDS) if seed is None else _within("seed", seed, 0, SEEDS - 1)


def change_night(caller: Caller, night_id: int, **settings: Any) -> None:
    """Takes `title`, `rules`, `seatings`, `table_size`, `tables` (their names) and the `LIMITS`.

    `rounds` and `minutes` apply at once, also to the seating that is being played; the rest from the next.
    """
    with replanning(caller, night_id) as state:
        night, before = state.night, _plan_settings(state)
        _apply(state, settings)
        if running := state.running:
            set_limits(night, running)
            running.save()
        record_change(night, "night.changed", plan_due=night.plan_due or _plan_settings(NightState(night)) != before)


def _plan_settings(state: NightState) -> tuple[object, ...]:
    return state.night.room, state.night.by_standing_from, len(state.seatings)


def plan_afresh(caller: Caller, night_id: int, seed: int | None = None) -> None:
    """A new draw for the seatings to come. Moves made by hand in them are forgotten."""
    with replanning(caller, night_id) as state:
        state.night.seed = _seed(seed)
        # Once play has begun, the plan so far may be the only one with no repeats, so it stays in the running.
        state.night.seatings.filter(started_at=None).update(by_hand=False, **({} if state.started else {"tables": []}))
        record_change(state.night, "night.changed")


def _apply(state: NightState, settings: dict[str, Any]) -> None:
    night, game = state.night, GAMES[state.night.game]
    for name, value in settings.items():
        match name:
            case "title":
                night.title = clean_text(value, name, required=False)
            case "rules":
                with refusing_at(name):
                    night.rules = game.read_rules(value, night.rules)
            case "table_size":
                night.table_size = _within(name, value, game.min_players, game.max_players)
            case "seatings":
                _count_seatings(state, _within(name, value, max(1, len(state.started)), MAX_SEATINGS))
            case "tables":
                _name_tables(night, value)
            case _:
                setattr(night, name, None if value is None else _within(name, value, 1, LIMITS[name]))


def _within(field: str, value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        detail = _("“%(field)s” must be from %(least)s to %(most)s.") % {"field": field, "least": least, "most": most}
        raise Invalid("out_of_range", detail, at=[field])
    return value


def _count_seatings(state: NightState, count: int) -> None:
    more = range(len(state.seatings) + 1, count + 1)
    state.night.seatings.filter(number__gt=count).delete()
    Seating.objects.bulk_create(Seating(night=state.night, number=number) for number in more)


def _name_tables(night: Night, names: Sequence[str]) -> None:
    """A table with a blank name, or past the end of the list, goes by its number."""
    add_tables(night, _within("tables", len(names), 0, MAX_TABLES))
    tables, taken = list(night.tables.all()), set()
    for index, table in enumerate(tables):
        try:
            table.name = clean_text(names[index], "tables", required=False) if index < len(names) else ""
        except Invalid as refusal:
            refusal.at = ("tables", index)
            raise
        if table.name and name_key(table.name) in taken:
            raise Invalid("table_twice", _("“%(name)s” is listed twice.") % {"name": table}, at=["tables", index])
        taken.add(name_key(table.name))
    NightTable.objects.bulk_update(tables, ["name"])
