from argparse import ArgumentParser
from typing import Any

from ledger.clubs.callers import system_caller
from ledger.imports.undoing import undo_import
from ledger.upkeep.commands import LedgerCommand, club_by_slug
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Void every round that an import wrote."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug")
        parser.add_argument("import_id", type=int)
        parser.add_argument("--reason", default="")

    def handle(self, *args: Any, slug: str, import_id: int, reason: str, **options: Any) -> None:
        migrate_if_needed()
        self.stdout.write(f"{undo_import(system_caller(club_by_slug(slug)), import_id, reason)} is undone.")
