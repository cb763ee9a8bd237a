"""Ended nights' places, kept as derived rows, so that a league or a player's honours needn't work each out again.

A row notes what it was worked out from. One that no longer holds is never believed: readers work that night out afresh,
until the worker renews it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import Max, OuterRef, QuerySet, Subquery

from ledger.clubs.locking import club_write
from ledger.clubs.merges import Merges
from ledger.clubs.secrets import digest_of
from ledger.db.snapshots import one_snapshot
from ledger.nights.models import KeptResult, Night, NightAdjustment, TableSession
from ledger.nights.standings import night_standings, scores_of, team_standings
from ledger.nights.state import NightState
from ledger.play.models import SessionTotal

VERSION = 1
"""Raise it when places are worked out differently, and every row is renewed."""
PODIUM = 3


class Placing(NamedTuple):
    player_id: int
    place: int
    total: int
    rounds: int
    team_place: int | None


@dataclass(frozen=True, slots=True)
class EndedNight:
    night: Night
    placings: list[Placing]
    """Best first, and only those who played a round. Merged players are folded into one."""


def ended_nights(nights: QuerySet[Night], merges: Merges) -> list[EndedNight]:
    """Those of a club's nights that have ended, oldest first, as corrected since. Call it in one snapshot.

    It takes one query, and more only for a night whose row isn't yet renewed.
    """
    return [
        EndedNight(night, [Placing(*each) for each in (kept or _work_out(night)).placings])
        for night, kept in _with_kept_results(nights, merges)
    ]


def keep_result(night: Night) -> None:
    """Keeps the places of a night that has just ended. The caller holds the club's lock."""
    _work_out(_marked(Night.objects.filter(pk=night.pk)).get()).save()


def renew_results(club_id: int) -> None:
    """Works out again each of a club's results that a correction or a merge has changed, or that was never kept."""
    nights = Night.objects.filter(club=club_id)
    for night_id in [night.pk for night, kept in _with_kept_results(nights, Merges.of(club_id)) if not kept]:
        with one_snapshot():
            renewed = [_work_out(each) for each in _marked(nights.filter(pk=night_id))]
        with club_write(club_id):
            for each in renewed:
                each.save()


def wrong_results(club_id: int) -> Iterator[Night]:
    """The nights whose kept places are believed, and differ from those that their rounds give."""
    for night, kept in _with_kept_results(Night.objects.filter(club=club_id), Merges.of(club_id)):
        if kept and kept.placings != _work_out(night).placings:
            yield night


def _marked(nights: QuerySet[Night]) -> QuerySet[Night]:
    """The ended nights, each with the times of the last changes to its sessions, penalties and bonuses."""

    def latest(rows: QuerySet[Any], night: str, field: str) -> Subquery:
        return Subquery(rows.filter(**{night: OuterRef("pk")}).values(night).annotate(at=Max(field)).values("at"))

    return nights.exclude(ended_at=None).annotate(
        scored_at=latest(TableSession.objects.all(), "seating__night", "session__changed_at"),
        adjusted_at=latest(NightAdjustment.objects.all(), "night", "adjustment__created_at"),
        reversed_at=latest(NightAdjustment.objects.all(), "night", "adjustment__reversed_at"),
    )


def _mark_of(night: Any) -> str:
    times = night.ended_at, night.scored_at, night.adjusted_at, night.reversed_at
    return digest_of(str([VERSION, *(each and each.timestamp() for each in times)]))


def _with_kept_results(nights: QuerySet[Night], merges: Merges) -> Iterator[tuple[Night, KeptResult | None]]:
    for night in _marked(nights).select_related("kept_result").defer("announced", "interrupted").order_by("day", "pk"):
        kept: KeptResult | None = getattr(night, "kept_result", None)
        holds = kept and kept.mark == _mark_of(night) and all(merges.person(id) == person for id, person in kept.people)
        yield night, kept if holds else None


def _work_out(night: Night) -> KeptResult:
    state = NightState(night)
    scores = scores_of(state)
    lines = night_standings(state, scores)
    teams = {each.name: each.place for each in team_standings(state, scores, lines)}
    scored = SessionTotal.objects.filter(session__at_night__seating__night=night).values_list("player", flat=True)
    ids = sorted({*scored, *night.attendances.values_list("player", flat=True)})
    return KeptResult(
        night_id=night.pk,
        mark=_mark_of(night),
        people=[[each, state.club_merges.person(each)] for each in ids],
        placings=[[x.player_id, x.place, x.total, x.rounds, teams.get(x.team)] for x in lines if x.rounds],
    )
