from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ledger.clubs.accounts import user_named
from ledger.clubs.links import operator_password_link
from ledger.upkeep.commands import LedgerCommand, address_of
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Print a one-time link with which a user chooses a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        migrate_if_needed()
        user = user_named(username)
        if user is None:
            raise CommandError(f"There is no user called {username!r}.")
        self.stdout.write(address_of(operator_password_link(user)))
