"""Keeping the seatings that are still to come planned for those who are present."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import combinations

from ledger.clubs.callers import Caller
from ledger.clubs.locking import after_write, club_write
from ledger.db.snapshots import one_snapshot
from ledger.nights.codes import add_tables
from ledger.nights.drawing import Drawing
from ledger.nights.line_ups import line_ups
from ledger.nights.models import Night, Seating
from ledger.nights.planner.designs import Tables
from ledger.nights.planner.history import History
from ledger.nights.standings import night_standings
from ledger.nights.state import NightState, changing, record_change

TRIES_WITHOUT_THE_LOCK = 2


def groups_so_far(state: NightState) -> list[Tables]:
    """For each seating that has started: its tables as they are, and as they were in each round that stands."""
    played = line_ups(state)
    return [[*state.tables(each), *played[each.pk]] for each in state.started]


def repeats_in(state: NightState) -> int:
    """Counts the meetings of a pair after their first, played and planned."""
    return History.of([*groups_so_far(state), *map(state.tables, state.upcoming)]).repeats


def rematches_in(state: NightState) -> list[tuple[int, int, int]]:
    """The table number and the two players of each rematch in the next seating, if it is a Swiss one and paired."""
    if (seating := state.current) is None or seating.started_at or not state.is_swiss(seating):
        return []
    met, tables = History.of(groups_so_far(state)).met, enumerate(state.tables(seating), start=1)
    return [(number, *pair) for number, table in tables for pair in combinations(sorted(table), 2) if pair in met]


class _Question(Drawing):
    """All that planning needs from the database."""

    @classmethod
    def about(cls, night_id: int) -> "_Question | None":
        with one_snapshot():
            night = Night.objects.filter(pk=night_id, plan_due=True).first()
            return question_for(NightState(night)) if night else None


def question_for(state: NightState, *, about_to_end: bool = False) -> _Question:
    """Reads all that planning needs. Call it in one snapshot; the result's `answer()` reads nothing more."""
    state.with_team_or_pin  # noqa: B018 - read now, in the snapshot
    return _Question(state, groups_so_far(state), night_standings(state), about_to_end or not state.running)


def plan_if_due(night_id: int) -> None:
    """Plans the seatings to come if the night has changed. The search takes the lock only after two outdated tries."""
    for _try in range(TRIES_WITHOUT_THE_LOCK):
        question = _Question.about(night_id)
        if question is None or store_plan(question.state.night, question.answer()):
            return
    assert question is not None
    with club_write(question.state.night.club_id):
        plan_if_due(night_id)


def store_plan(night: Night, plan: dict[Seating, Tables]) -> bool:
    """Saves a plan under the club's lock. Returns False, saving nothing, if `night` has changed since it was read."""
    with club_write(night.club_id):
        if not Night.objects.filter(pk=night.pk, version=night.version).exists():
            return False
        for seating, tables in plan.items():
            seating.tables = tables
        Seating.objects.bulk_update(plan, ["tables", "by_hand", "drawn_for", "entrants"])
        add_tables(night, max(map(len, plan.values()), default=0))
        record_change(night, "night.planned", plan_due=False)
        return True


def plan_afterwards(night_id: int) -> None:
    """Plans once the club's lock has been let go, which is at once if the caller doesn't hold it."""
    after_write(lambda: plan_if_due(night_id))


@contextmanager
def replanning(caller: Caller, night_id: int) -> Iterator[NightState]:
    """As `changing`, and plans again after the lock is let go. If the process dies first, a sweep makes the plan."""
    with changing(caller, night_id) as state:
        yield state
    plan_afterwards(night_id)
