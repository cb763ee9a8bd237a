from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ledger.clubs.accounts import user_named
from ledger.clubs.locking import club_write
from ledger.clubs.members import admit
from ledger.clubs.roles import Role
from ledger.deleting.groups import deleted_clubs, purge_time, undelete_club
from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Bring back a deleted club. With no short name, list the deleted clubs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", nargs="?")
        parser.add_argument("--owner", metavar="USER", help="make this account an owner too")

    def handle(self, *args: Any, slug: str | None, owner: str | None, **options: Any) -> None:
        migrate_if_needed()
        if slug is None:
            self.stdout.write("slug\tto be purged\tname")
            for each in deleted_clubs().order_by("hidden_at"):
                self.stdout.write(f"{each.slug}\t{purge_time(each).date()}\t{each.name}")
            return
        user = user_named(owner) if owner else None
        if owner and not (user and user.is_active):
            raise CommandError(f"There is no account with the user name {owner!r}.")
        club = deleted_clubs().filter(slug=slug).first()
        with club_write(club.pk if club else 0):
            if club is None or not undelete_club(club):
                raise CommandError(f"There is no deleted club with the short name {slug!r}.")
            if user:
                admit(club.pk, user, Role.OWNER)
        self.stdout.write(f"Brought back {slug} ({club.name}).")
        if not club.memberships.filter(role=Role.OWNER).exists():
            self.stdout.write("It has no owner. To give it one, delete it and bring it back with --owner.")
