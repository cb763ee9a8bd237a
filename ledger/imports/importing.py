"""Importing a sheet: all of it or none, with no table kept waiting."""

from collections.abc import Callable
from functools import partial

from django.db import connection

from ledger.clubs.callers import Caller
from ledger.clubs.locking import holds_lock
from ledger.clubs.models import Player
from ledger.imports.matching import Chosen, require_decided
from ledger.imports.models import SheetImport
from ledger.imports.planning import Plan, plan_import
from ledger.imports.sheets.evenings import Reading
from ledger.imports.undoing import get_import, undo_import
from ledger.imports.writing import Outdated, PlanWriter, history_of, record_rounds
from ledger.play.bulk_writes import IMPORT, Bulk, bulk_write, given_up, wait_for_bulk_write
from ledger.refusals import Conflict

__all__ = ["get_import", "import_sheet", "undo_import"]

MOST_ATTEMPTS = 5
ROUNDS_AT_A_TIME = 2000


def import_sheet(
    caller: Caller,
    game: str,
    reading: Reading,
    chosen: Chosen,
    *,
    refuse_repeat: bool = False,
    when_planned: Callable[[Plan], object] | None = None,
) -> tuple[SheetImport, Plan, list[Player]]:
    """Each evening becomes a closed session. Also gives the plan, and a player for each of its `people`.

    It takes the club's lock in short turns, so call it outside any transaction. If the club's players or imports change
    meanwhile in a way that matters, it starts again. `when_planned` is for slow work on the plan that would otherwise
    fall in the last turn.
    """

    def planned() -> PlanWriter:
        history = history_of(caller.club)
        plan = plan_import(caller.club, game, reading, chosen)
        require_decided(plan.people)
        if refuse_repeat and plan.repeats:
            raise Conflict("already_imported", plan.notices[0].say(), at=["file"])
        if when_planned:
            when_planned(plan)
        return PlanWriter(caller, plan, history)

    for _attempt in range(MOST_ATTEMPTS):
        wait_for_bulk_write(caller.club.pk)
        writer = planned()
        try:
            with bulk_write(caller.club, IMPORT, writer.size) as bulk:
                if not writer.is_current():
                    if not holds_lock(caller.club.pk):
                        raise Outdated
                    writer = planned()
                _write(writer, bulk)
                return writer.sheet, writer.plan, list(writer.players.values())
        except Outdated:
            # An Idempotency-Key keeps the last turn's transaction open, and that can only be rolled back.
            if connection.in_atomic_block:
                break
    raise given_up()


def _write(writer: PlanWriter, bulk: Bulk) -> None:
    with bulk.turn():
        writer.store_people(bulk.row.holding_club_id)
    in_turns = partial(bulk.in_turns, hidden_rows_only=True, most=ROUNDS_AT_A_TIME)
    in_turns(writer.evenings, writer.store_sessions)
    in_turns(writer.rounds(), partial(record_rounds, writer), are_rounds=True)
    in_turns(writer.adjustments(), writer.store_adjustments, are_rounds=True)
    in_turns(writer.evenings, writer.store_totals)
    writer.publish(bulk)
