from typing import Any

from ledger.clubs.links import setup_link_if_unowned
from ledger.upkeep.commands import LedgerCommand, address_of
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Print a one-time link with which to choose a password and name the first club."

    def handle(self, *args: Any, **options: Any) -> None:
        migrate_if_needed()
        if link := setup_link_if_unowned():
            self.stdout.write(f"Set up your club (the link works once): {address_of(link)}")
        else:
            self.stdout.write(
                "It is set up already. `create_club` adds a club, and `password_link` lets an owner back in."
            )
