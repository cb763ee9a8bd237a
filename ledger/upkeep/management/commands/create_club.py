from argparse import ArgumentParser
from typing import Any

from django.db import transaction

from ledger.clubs.founding import found_club
from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.migrating import migrate_if_needed
from ledger.upkeep.owners import find_or_add_user, owners_way_in


class Command(LedgerCommand):
    help = "Create a club, and print an owner's API token as the last line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the club's short name in addresses")
        parser.add_argument("--name", required=True)
        parser.add_argument("--owner", required=True, metavar="USER", help="made, with no password, if new")

    def handle(self, *args: Any, slug: str, name: str, owner: str, **options: Any) -> None:
        migrate_if_needed()
        with transaction.atomic():
            user = find_or_add_user(owner)
            way_in = owners_way_in(found_club(slug, name, user), user)
        self.stdout.write(f"Created the club {slug}.\n{way_in}")
