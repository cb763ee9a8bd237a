import time
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from ledger.clubs.belongings import club_models
from ledger.clubs.hiding import mark_for_purge
from ledger.clubs.models import Club, User
from ledger.deleting.groups import deleted_clubs
from ledger.deleting.purging import mark_those_due, marked_clubs, purge
from ledger.deleting.traces import clear_traces, note_trace
from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.migrating import migrate_if_needed

TRIES = 30


class Command(LedgerCommand):
    help = (
        "Purge for good the deleted clubs that are named, and any whose time is up. "
        "Then rewrite the database's files, whatever their size, while writes wait."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="SLUG", help="a club that has been deleted")

    def handle(self, *args: Any, slugs: list[str], **options: Any) -> None:
        migrate_if_needed()
        named = dict(deleted_clubs().filter(slug__in=slugs).values_list("slug", "pk"))
        if unknown := [slug for slug in slugs if slug not in named]:
            raise CommandError(f"There is no deleted club with the short name {unknown[0]!r}. Use delete_club first.")
        for club_id in named.values():
            mark_for_purge(club_id)
        mark_those_due()
        for club_id in (marked := marked_clubs()):
            purge(club_id)
        self.stdout.write(f"Clubs purged: {len(marked)}.")
        # An earlier sweep may have passed over the large ones.
        note_trace(User, Club, *club_models())
        for _try in range(TRIES):
            if clear_traces(whatever_the_size=True):
                self.stdout.write("The database's files have been rewritten. Backups keep what they hold.")
                return
            time.sleep(1)
        raise CommandError("The database's files are in use by a long read, such as a backup. Run this again later.")
