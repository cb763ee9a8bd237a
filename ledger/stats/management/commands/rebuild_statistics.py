from argparse import ArgumentParser
from typing import Any

from ledger.clubs.models import Club
from ledger.stats.catching_up import rebuild
from ledger.upkeep.commands import LedgerCommand, club_by_slug
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Work out statistics and ratings again from the rounds. The server may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slugs", nargs="*", metavar="slug", help="Every club, if none is named.")

    def handle(self, *args: Any, slugs: list[str], **options: Any) -> None:
        migrate_if_needed()
        for club in [club_by_slug(slug) for slug in slugs] or Club.objects.order_by("pk"):
            rebuild(club.pk)
            self.stdout.write(f"Rebuilt the statistics of {club.slug}.")
