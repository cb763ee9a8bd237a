"""A night's standings. They are read from its sessions' totals, so they follow every correction."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import Sum

from ledger.nights.state import NightState
from ledger.play.models import SessionTotal
from ledger.play.totals import places


@dataclass(frozen=True, slots=True)
class NightStanding:
    player_id: int
    total: int
    rounds: int
    place: int
    present: bool


def night_standings(state: NightState) -> list[NightStanding]:
    """Best first: everyone present, and those who scored and left. Penalties and bonuses at the tables count."""
    rows = SessionTotal.objects.filter(session__at_night__seating__night=state.night)
    totals: Counter[int] = Counter()
    rounds: Counter[int] = Counter()
    for player_id, total, count in rows.values_list("player").annotate(Sum("total"), Sum("rounds")):
        totals[state.merges.person(player_id)] += total
        rounds[state.merges.person(player_id)] += count
    present = set(state.present)
    scored = (each for each in totals if totals[each] or rounds[each])
    people = sorted(present.union(scored), key=lambda each: (-totals[each], each))
    ranked = zip(people, places([totals[each] for each in people]), strict=True)
    return [NightStanding(each, totals[each], rounds[each], place, each in present) for each, place in ranked]
