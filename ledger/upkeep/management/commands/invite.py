from argparse import ArgumentParser
from typing import Any

from ledger.clubs.callers import system_caller
from ledger.clubs.links import invite
from ledger.clubs.roles import Role
from ledger.upkeep.commands import LedgerCommand, address_of, club_by_slug
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Print a one-time link with which someone joins a club."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("--role", choices=Role.values, default=Role.SCORER)

    def handle(self, *args: Any, slug: str, role: str, **options: Any) -> None:
        migrate_if_needed()
        self.stdout.write(address_of(invite(system_caller(club_by_slug(slug)), role)))
