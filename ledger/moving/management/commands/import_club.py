from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import transaction

from ledger.clubs.founding import found_club
from ledger.moving.arriving import arriving, hand_over
from ledger.moving.unpacking import writing
from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.migrating import migrate_if_needed
from ledger.upkeep.owners import find_or_add_user, owners_way_in


class Command(LedgerCommand):
    help = "Start a club from a group's file, and print an owner's API token as the last line."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="from export_club, the pad, or All data as CSV")
        parser.add_argument("--slug", required=True, help="the new club's short name in addresses")
        parser.add_argument("--owner", required=True, metavar="USER", help="made, with no password, if new")

    def handle(self, *args: Any, file: Path, slug: str, owner: str, **options: Any) -> None:
        migrate_if_needed()
        # Tried first and taken back, so that a wrong name is refused before a long file is read.
        with transaction.atomic():
            found_club(slug, slug, find_or_add_user(owner))
            transaction.set_rollback(True)
        if Path(file).is_dir():
            raise CommandError(f"{file} is a folder. A group's file is a ZIP: zip the folder again, and give that.")
        try:
            with arriving(Path(file)) as club, writing(club):
                hand_over(club, slug, user := find_or_add_user(owner))
                way_in = owners_way_in(club, user)
        except OSError as error:
            raise CommandError(f"Can't read {file}: {error.strerror}") from error
        self.stdout.write(f"Created the club {slug} from {file}. Its members come in by a new join link.")
        self.stdout.write(way_in)
