from typing import Any

from django.core.management.base import CommandError

from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.migrating import migrate_if_needed
from ledger.upkeep.verifying import check_club, database_findings, whole_clubs


class Command(LedgerCommand):
    help = "Check zero sums, seals, every derived total, and that each round settles again to what the journal holds."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_needed(mend_guards=False)
        shared, clubs = database_findings(), list(whole_clubs())
        findings = shared + [finding for club in clubs for finding in check_club(club, shared)]
        for finding in findings:
            self.stdout.write(f"{'Warning' if finding.warning else 'Fault'}: {finding}")
        if faults := sum(not finding.warning for finding in findings):
            raise CommandError(f"The ledger doesn't hold. Faults: {faults}.")
        self.stdout.write(f"The ledger holds. Clubs checked: {len(clubs)}.")
