import os
from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.core.management.base import CommandError

from ledger.moving.archive import BY_COMMAND, open_archive
from ledger.moving.packing import pack_club
from ledger.refusals import Refusal
from ledger.upkeep.commands import LedgerCommand, club_by_slug
from ledger.upkeep.migrating import migrate_if_needed


class Command(LedgerCommand):
    help = "Write one club to a file, from which import_club starts it anywhere. The service may keep running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("slug", help="the club's short name")
        parser.add_argument("file", type=Path, help="such as hechi.zip")

    def handle(self, *args: Any, slug: str, file: Path, **options: Any) -> None:
        migrate_if_needed()
        club, file = club_by_slug(slug), Path(file)
        try:
            _require_replaceable(file)
            with TemporaryDirectory(prefix=".niutally-", dir=file.parent) as folder:
                draft = Path(folder, "club")
                draft.touch(mode=0o600)
                counts = pack_club(club.pk, draft)
                with draft.open("ab") as written:
                    os.fsync(written.fileno())
                draft.replace(file)
        except OSError as error:
            raise CommandError(f"Can't write {file}: {error.strerror}") from error
        held = ", ".join(f"{table}: {counts[table]:,}" for table in ("players", "sessions", "rounds", "nights"))
        self.stdout.write(f"Wrote the club {slug} to {file} ({held}).")


def _require_replaceable(file: Path) -> None:
    if not file.exists() or (file.is_file() and not file.stat().st_size):
        return
    if file.is_file():
        with suppress(Refusal), open_archive(file, BY_COMMAND):
            return
    raise CommandError(f"{file} exists and isn't a group's file, so it is left alone. Choose another name.")
