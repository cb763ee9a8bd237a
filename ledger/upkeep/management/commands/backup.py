from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from ledger.upkeep.backup_status import note
from ledger.upkeep.backups import back_up, backup_lock
from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.schema import Schema


class Command(LedgerCommand):
    help = "Write the whole installation to one file. The service may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if Schema().empty:
            raise CommandError("There is nothing to back up. Check NIUTALLY_DATA_DIR and DATABASE_URL.")
        with backup_lock():
            back_up(Path(file))
            note("last-backup")
        self.stdout.write(f"Backed up to {file}. It holds the secret key and password hashes, so keep it private.")
