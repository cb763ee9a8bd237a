"""Opening a night, and changing how it is run."""

import secrets
from collections.abc import Mapping, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import Any

from django.utils.translation import gettext as _

from games import GAMES
from ledger.clubs.callers import Caller
from ledger.clubs.game_choice import game_named
from ledger.clubs.locking import club_write
from ledger.clubs.names import clean_text, name_key
from ledger.clubs.players import MatchedPlayers
from ledger.nights.attendance import MAX_PLAYERS, MAX_TABLES, admit
from ledger.nights.codes import add_tables, give_board_link, note_first_links
from ledger.nights.models import Night, NightTable, Seating
from ledger.nights.planning import plan_afterwards, replanning
from ledger.nights.ranking import TIE_BREAKS
from ledger.nights.running import set_limits
from ledger.nights.stand_ins import follow_attendance
from ledger.nights.state import NightState, record_change
from ledger.play.moments import club_moment
from ledger.refusals import Invalid, refusing_at

DEFAULT_SEATINGS = 5
MAX_SEATINGS = 50
USUAL_TABLE_SIZE = 6
# The most that each may be. None lifts the limit.
LIMITS = {"rounds": 1000, "minutes": 12 * 60, "max_tables": MAX_TABLES, "by_standing_from": MAX_SEATINGS}
MAX_BYE_POINTS = 100
# Whole in any JSON reader.
SEEDS = 2**53


def open_night(
    caller: Caller,
    game: str,
    players: MatchedPlayers | None = None,
    *,
    seatings: int = DEFAULT_SEATINGS,
    seed: int | None = None,
    **settings: Any,
) -> Night:
    """Opens a night under the club's lock. With no `players` it waits for check-in. `settings` are `change_night`'s.

    A night that is ranked by match points, paired the Swiss way or has a cut or a final is `official` by default.
    """
    club = caller.club
    with refusing_at("game"):
        chosen = game_named(game)
    if players is not None and len(players.references) < chosen.min_players:
        detail = _("A table needs %(least)s players. To check them in later, leave “players” out.")
        raise Invalid("too_few_players", detail % {"least": chosen.min_players}, at=["players"])
    with club_write(club.pk):
        night = Night(club=club, game=game, day=club.today(), seed=_seed(seed))
        night.rules = chosen.read_rules(None, club.default_rules.get(game))
        night.table_size = min(chosen.max_players, max(chosen.min_players, USUAL_TABLE_SIZE))
        give_board_link(night)
        night.save()
        note_first_links(caller, night)
        _apply(NightState(night), {"seatings": seatings, **settings})
        night.official = settings.get("official", night.is_tournament)
        record_change(night, "night.opened", game=game, players=admit(NightState(night), players) if players else [])
    plan_afterwards(night.pk)
    return night


def _seed(seed: int | None) -> int:
    return secrets.randbelow(SEEDS) if seed is None else _within("seed", seed, 0, SEEDS - 1)


def change_night(caller: Caller, night_id: int, **settings: Any) -> None:
    """Changes a night's settings, under the club's lock.

    It takes `title`, `rules`, `seatings`, `table_size`, `tables` (their names) and the `LIMITS`; and for an event
    `day`, `start_time`, `place`, `signup_limit`, `official`, `ranking`, `tie_breaks`, `bye_points`, `pairing`, `cuts`,
    `final` and `final_decides`.

    `rounds` and `minutes` apply at once, also to the seating that is being played; the rest from the next.
    """
    with replanning(caller, night_id) as state:
        night, before = state.night, _plan_settings(state)
        _apply(state, settings)
        if running := state.running:
            set_limits(night, running)
            running.save()
        changed = follow_attendance(caller, NightState(night)) or _plan_settings(NightState(night)) != before
        record_change(night, "night.changed", plan_due=night.plan_due or changed)


def _plan_settings(state: NightState) -> tuple[object, ...]:
    night = state.night
    order = night.ranking, night.tie_breaks_in_force, night.bye_points_in_force
    return night.room, night.by_standing_from, night.pairing, night.final, night.cuts, order, len(state.seatings)


def plan_afresh(caller: Caller, night_id: int, seed: int | None = None) -> None:
    """Makes a new draw for the seatings to come. Moves made by hand in them are forgotten."""
    with replanning(caller, night_id) as state:
        state.night.seed = _seed(seed)
        # Once play has begun, the plan so far may be the only one with no repeats, so it stays in the running.
        upcoming = state.night.seatings.filter(started_at=None)
        upcoming.update(by_hand=False, drawn_for={}, **({} if state.started else {"tables": []}))
        record_change(state.night, "night.changed")


def _apply(state: NightState, settings: dict[str, Any]) -> None:
    night, game = state.night, GAMES[state.night.game]
    for name, value in settings.items():
        match name:
            case "title" | "place":
                setattr(night, name, clean_text(value, name, required=False))
            case "official" | "final_decides" | "start_time":
                setattr(night, name, value)
            case "day":
                club_moment(night.club, value, name)
                night.day = value
            case "ranking":
                night.ranking = Night.Ranking(value).value
            case "pairing":
                night.pairing = Night.Pairing(value).value
            case "tie_breaks":
                night.tie_breaks = value and _tie_breaks(value)
            case "cuts":
                night.cuts = _cuts(state, value or [])
            case "bye_points":
                night.bye_points = value and _within(name, value, 0, MAX_BYE_POINTS)
            case "final" | "signup_limit":
                setattr(night, name, None if value is None else _within(name, value, 1, MAX_PLAYERS))
            case "rules":
                with refusing_at(name):
                    night.rules = game.read_rules(value, night.rules)
            case "table_size":
                night.table_size = _within(name, value, game.min_players, game.max_players)
            case "seatings" if value > len(state.started) and any(each.is_final for each in state.started):
                raise Invalid("bad_final", _("The final has begun, and no seating can follow it."), at=[name])
            case "seatings":
                _count_seatings(state, _within(name, value, max(1, len(state.started)), MAX_SEATINGS))
            case "tables":
                _name_tables(night, value)
            case _:
                setattr(night, name, None if value is None else _within(name, value, 1, LIMITS[name]))
    # Last, since a house rule can shrink the deck.
    _within("table_size", night.table_size, game.min_players, game.most_players(game.read_rules(night.rules)))
    _check_final(night)
    _check_cuts(night)


def _tie_breaks(names: Sequence[str]) -> list[str]:
    for index, name in enumerate(names):
        if name not in TIE_BREAKS or name in names[:index] or "draw" in names[:index]:
            detail = _("Give each tie-break once. The draw parts everyone, so it can only be the last.")
            raise Invalid("bad_tie_breaks", detail, at=["tie_breaks", index])
    return list(names)


def _check_final(night: Night) -> None:
    if night.final and sum(night.room.sizes(night.final)) != night.final:
        detail = _("%(count)s finalists can't all be seated at this night's tables.") % {"count": night.final}
        raise Invalid("bad_final", detail, at=["final"])
    if night.final and night.seatings.count() < 2:
        raise Invalid("bad_final", _("A final is the last seating, so it needs another before it."), at=["final"])


def _cuts(state: NightState, given: Sequence[Mapping[str, int]]) -> list[dict[str, int]]:
    """The cuts in order. Refuses a change to one that a seating has already followed."""
    cuts = sorted(({"after": each["after"], "keep": each["keep"]} for each in given), key=itemgetter("after"))
    was, now = ([cut for cut in each if 0 < cut["after"] < len(state.started)] for each in (state.night.cuts, cuts))
    if was != now:
        detail = _("Seating %(number)s has started, so the cuts before it can't change.")
        raise Invalid("bad_cuts", detail % {"number": len(state.started)}, at=["cuts"])
    return cuts


def _check_cuts(night: Night) -> None:
    least = night.final or night.room.fewest
    for before, cut in pairwise([{"after": 0, "keep": MAX_PLAYERS + 1}, *night.cuts]):
        if not 0 < cut["after"] < night.seatings.count():
            detail = _("A cut comes between two seatings, so there can't be one after seating %(after)s.")
        elif not least <= cut["keep"] <= MAX_PLAYERS:
            detail = _("A cut must keep from %(least)s to %(most)s players, not %(keep)s.")
        elif cut["after"] == before["after"] or cut["keep"] >= before["keep"]:
            detail = _("Each cut must come after a later seating than the one before, and keep fewer players.")
        else:
            continue
        raise Invalid("bad_cuts", detail % {**cut, "least": least, "most": MAX_PLAYERS}, at=["cuts"])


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
    """Names the night's tables. One with a blank name, or past the end of the list, goes by its number."""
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
