from argparse import ArgumentParser
from typing import Any

from ledger.clubs.callers import system_caller
from ledger.deleting.groups import delete_club, purge_time
from ledger.upkeep.commands import LedgerCommand, club_by_slug
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Delete a club, as its owner can. It can be brought back until it is purged."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")

    def handle(self, *args: Any, slug: str, **options: Any) -> None:
        migrate_if_needed()
        club = club_by_slug(slug)
        club = delete_club(system_caller(club), club.name)
        self.stdout.write(f"Deleted {slug} ({club.name}). It will be purged on {purge_time(club).date()}.")
        self.stdout.write(f"Until then, `undelete_club {slug}` brings it back and `purge_clubs {slug}` purges it now.")
