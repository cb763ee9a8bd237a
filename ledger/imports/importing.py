"""Importing a sheet: planned and settled without the lock, and then stored in one transaction."""

from ledger.clubs.callers import Caller
from ledger.clubs.locking import club_write
from ledger.imports.matching import Chosen
from ledger.imports.models import SheetImport
from ledger.imports.planning import Plan, plan_import, require_ready
from ledger.imports.settling import ReadyImport, history_of, settle_import
from ledger.imports.sheets.evenings import Reading
from ledger.imports.writing import store_import


def prepare_import(caller: Caller, game: str, reading: Reading, chosen: Chosen, *, repeat: bool) -> ReadyImport:
    """Matches a sheet's names and settles its rounds. It takes no lock and stores nothing."""
    history = history_of(caller.club)
    plan = plan_import(caller.club, game, reading, chosen)
    require_ready(plan, repeat=repeat)
    return settle_import(caller, plan, history)


def import_sheet(
    caller: Caller, game: str, reading: Reading, chosen: Chosen, *, repeat: bool = False
) -> tuple[SheetImport, Plan]:
    """Makes each evening a closed session, all or nothing. Call it without the club's lock, which it takes."""
    ready = prepare_import(caller, game, reading, chosen, repeat=repeat)
    with club_write(caller.club.pk):
        if not ready.is_current():
            ready = prepare_import(caller, game, reading, chosen, repeat=repeat)
        return store_import(ready), ready.plan
