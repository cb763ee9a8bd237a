from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings

from ledger.clubs.models import Club
from ledger.play.models import Round
from ledger.upkeep.commands import LedgerCommand
from ledger.upkeep.restoring import restore


class Command(LedgerCommand):
    help = "Load a backup into an empty database of either kind, and verify it."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restored = restore(Path(file))
        for warning in restored.warnings:
            self.stdout.write(f"Warning: {warning}")
        if restored.secret_key and restored.secret_key != settings.SECRET_KEY:
            self.adopt(restored.secret_key)
        self.stdout.write(f"Restored and verified. Clubs: {Club.objects.count()}. Rounds: {Round.objects.count()}.")

    def adopt(self, secret_key: str) -> None:
        file = settings.SECRET_KEY_FILE
        file.touch(mode=0o600)
        from_environment = file.read_text().strip() != settings.SECRET_KEY
        file.write_text(secret_key)
        if from_environment:
            self.stdout.write(
                f"NIUTALLY_SECRET_KEY isn't the backup's key, which is now in {file}. "
                "Unset the variable or give it that value, or table links and webhook secrets will change."
            )
