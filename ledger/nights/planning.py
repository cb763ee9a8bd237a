"""Keeping the seatings that are still to come planned for those who are present."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.nights.codes import add_tables
from ledger.nights.models import Night, Seating
from ledger.nights.planner.designs import Tables
from ledger.nights.planner.history import History
from ledger.nights.planner.plans import group_by_standing, plan_seatings
from ledger.nights.standings import night_standings
from ledger.nights.state import NightState, changing, record_change
from ledger.play.models import Round
from ledger.snapshots import one_snapshot

TRIES_WITHOUT_THE_LOCK = 2


def groups_so_far(state: NightState) -> list[Tables]:
    """For each seating that has started: its tables as they are, and as they were in each round that stands."""
    rounds = Round.objects.standing().filter(session__at_night__seating__night=state.night)
    earlier: defaultdict[int, set[tuple[int, ...]]] = defaultdict(set)
    for seating_id, seats in rounds.values_list("session__at_night__seating", "seats"):
        earlier[seating_id].add(tuple(seats))
    return [[*state.tables(each), *map(state.merges.people, earlier[each.pk])] for each in state.started]


def repeats_in(state: NightState) -> int:
    """Over the whole night, played and planned."""
    return History.of([*groups_so_far(state), *map(state.tables, state.upcoming)]).repeats


@dataclass(frozen=True, slots=True)
class _Question:
    """All that planning needs from the database."""

    state: NightState
    so_far: list[Tables]
    totals: dict[int, int]
    """Of those present."""

    @classmethod
    def about(cls, night_id: int) -> "_Question | None":
        with one_snapshot():
            night = Night.objects.filter(pk=night_id, plan_due=True).first()
            if night is None:
                return None
            state = NightState(night)
            totals = {line.player_id: line.total for line in night_standings(state) if line.present}
            return cls(state, groups_so_far(state), totals)

    def answer(self) -> dict[Seating, Tables]:
        """A seating by standing is mixed like any other until it is next and the one before has ended."""
        state, night = self.state, self.state.night
        plan: dict[Seating, Tables] = {}
        for seating in state.upcoming:
            if seating.by_hand and (tables := self._without_leavers(seating)):
                plan[seating] = tables
            else:
                seating.by_hand = False
        following = state.current
        if following and following.number > 1 and not state.running and state.by_standing(following):
            plan.setdefault(following, group_by_standing(self.totals, night.room, night.seed, History.of(self.so_far)))
        free = [each for each in state.upcoming if each not in plan]
        history, former = History.of([*self.so_far, *plan.values()]), [state.tables(each) for each in free]
        mixed = plan_seatings(state.present, night.room, len(free), night.seed + len(self.so_far), history, former)
        return plan | dict(zip(free, mixed, strict=True))

    def _without_leavers(self, seating: Seating) -> Tables | None:
        """Those who were to sit out take their places. None where that leaves a table short."""
        waiting, unseated = self.state.sitting_out(seating)[::-1], set(self.state.present)
        tables: Tables = []
        for was in self.state.tables(seating):
            tables.append([])
            for player in was:
                if player in unseated or waiting:
                    tables[-1].append(player if player in unseated else waiting.pop())
                    unseated.discard(player)
            if was and len(tables[-1]) < self.state.night.room.fewest:
                return None
        return tables


def plan_if_due(night_id: int) -> None:
    """The search runs outside the club's lock, unless the caller holds it or the night keeps changing meanwhile."""
    for _try in range(TRIES_WITHOUT_THE_LOCK):
        question = _Question.about(night_id)
        if question is None or _store(question.state.night, question.answer()):
            return
    assert question is not None
    with club_write(question.state.night.club_id):
        plan_if_due(night_id)


def _store(night: Night, plan: dict[Seating, Tables]) -> bool:
    with club_write(night.club_id):
        if not Night.objects.filter(pk=night.pk, version=night.version).exists():
            return False
        for seating, tables in plan.items():
            seating.tables = tables
        Seating.objects.bulk_update(plan, ["tables", "by_hand"])
        add_tables(night, max(map(len, plan.values()), default=0))
        record_change(night, "night.planned", plan_due=False)
        return True


@contextmanager
def replanning(caller: Caller, night_id: int) -> Iterator[NightState]:
    """For a change that the plan must follow. If the process dies between the two, a sweep makes the plan."""
    with changing(caller, night_id) as state:
        yield state
    plan_if_due(night_id)
