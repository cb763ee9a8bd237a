from typing import Any

from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.migrating import migrate_if_needed
from ledger.upkeep.replay import rebuild_totals
from ledger.upkeep.verifying import whole_clubs


class Command(LedgerCommand):
    help = "Work out every session's and every day's totals afresh from the rounds and the journal."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_needed()
        for club in whole_clubs():
            rebuild_totals(club)
            self.stdout.write(f"Rebuilt the totals of {club.slug}.")
