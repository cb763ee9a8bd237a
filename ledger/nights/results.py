"""A night's result as it is published, with whatever has been corrected since it was announced."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Max

from ledger.clubs.models import Player
from ledger.nights.models import Night
from ledger.nights.standings import (
    NightStanding,
    TeamStanding,
    night_standings,
    scores_of,
    seatings_for_teams,
    team_standings,
)
from ledger.nights.state import NightState
from ledger.play.models import Adjustment, Session


@dataclass(frozen=True, slots=True)
class Figures:
    place: int
    total: int
    match_points: int


@dataclass(frozen=True, slots=True)
class SeatingScore:
    total: int | None = None
    match_points: int | None = None
    bye: bool = False


@dataclass(frozen=True, slots=True)
class ResultRow:
    player: Player
    line: NightStanding
    seatings: list[SeatingScore]


@dataclass(frozen=True, slots=True)
class Correction:
    """A player's figures as announced and as they are now. Either is None if they are not in that result."""

    player: Player
    was: Figures | None
    now: Figures | None


@dataclass(frozen=True, slots=True)
class Result:
    night: Night
    seatings: list[int]
    """The numbers of those that were played."""
    rows: list[ResultRow]
    teams: list[TeamStanding]
    corrections: list[Correction]
    corrected_at: datetime | None
    team_seatings: int
    """How many of the seatings count for the teams."""


def announce_result(state: NightState) -> None:
    """Notes the places as the night ends, unsaved.

    A published result stays on record through a resume that added no seating, so what changed shows as a correction.
    """
    night = state.night
    if not (night.announced and night.results_seed and night.announced["seatings"] == len(state.started)):
        rows = [[each.player_id, each.place, each.total, each.match_points] for each in night_standings(state)]
        night.announced = {"seatings": len(state.started), "rows": rows}


def result_of(state: NightState) -> Result:
    """The night's result.

    Call it in one snapshot. Before the night has ended it is provisional, and has no corrections.
    """
    night, scores = state.night, scores_of(state)
    lines = night_standings(state, scores)
    players = state.players(each.player_id for each in lines)

    def seatings(person: int) -> list[SeatingScore]:
        return [
            SeatingScore(each.totals.get(person, 0), each.match_points(person))
            if person in each.mates
            else SeatingScore(bye=person in each.byes)
            for each in scores.seatings.values()
        ]

    rows = [ResultRow(players[each.player_id], each, seatings(each.player_id)) for each in lines]
    corrections = corrections_since_the_end(state, lines)
    numbers, teams = [each.number for each in scores.seatings], team_standings(state, scores, lines)
    corrected_at = _last_change(night) if corrections else None
    return Result(night, numbers, rows, teams, corrections, corrected_at, seatings_for_teams(state))


def corrections_since_the_end(state: NightState, lines: Sequence[NightStanding]) -> list[Correction]:
    """Each row that is no longer as it was announced."""
    if not (state.night.ended_at and state.night.announced):
        return []
    now = {each.player_id: Figures(each.place, each.total, each.match_points) for each in lines}
    was = {state.merges.person(player): Figures(*rest) for player, *rest in reversed(state.night.announced["rows"])}
    changed = [each for each in now | was if was.get(each) != now.get(each)]
    players = state.players(changed)
    return [Correction(players[each], was.get(each), now.get(each)) for each in changed]


def _last_change(night: Night) -> datetime | None:
    sessions = Session.objects.filter(at_night__seating__night=night).aggregate(Max("changed_at"))
    adjustments = Adjustment.objects.filter(at_night__night=night).aggregate(Max("created_at"), Max("reversed_at"))
    return max(filter(None, [night.ended_at, *sessions.values(), *adjustments.values()]), default=None)
