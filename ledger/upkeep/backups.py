"""A backup is an SQLite database, whichever engine it came from, so the migrations bring an old one up to date."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection, transaction
from django.utils import timezone

from ledger.db.snapshots import one_snapshot
from ledger.journal import guards
from ledger.upkeep.copying import replace_rows, sqlite_file
from ledger.upkeep.schema import Schema

# "NiuT", in the field of the file's header that SQLite keeps for this.
APPLICATION_ID = 0x4E697554
DAILY_KEPT = 14
BEFORE_MIGRATING_KEPT = 5
PAGES_AT_A_TIME = 500


def back_up(file: Path) -> None:
    """Consistent while the service runs. The file appears whole or not at all."""
    if file.exists() and file.stat().st_size and not _is_backup(file):
        raise CommandError(f"{file} exists and isn't a backup, so it is left alone. Choose another name.")
    with TemporaryDirectory(prefix=".niutally-", dir=file.parent) as folder:
        draft = Path(folder, "backup")
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
        else:
            _copy_rows(draft)
        _finish(draft)
        draft.replace(file)


def _is_backup(file: Path) -> bool:
    if not file.is_file() or (connection.vendor == "sqlite" and file.samefile(connection.settings_dict["NAME"])):
        return False
    with file.open("rb") as stream:
        return int.from_bytes(stream.read(72)[68:]) == APPLICATION_ID


def copy_sqlite(source: Path, target: Path) -> None:
    reading = f"{source.resolve().as_uri()}?mode=ro"
    with closing(sqlite3.connect(reading, uri=True)) as original, closing(sqlite3.connect(target)) as copy:
        # One snapshot for all the steps, or each write would start the copy again.
        original.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        # Flushed as it grows, since one large flush at the end would hold up the commits on the same disk.
        with target.open("r+b") as stream:
            original.backup(copy, pages=PAGES_AT_A_TIME, progress=lambda *_counts: os.fsync(stream.fileno()))


def _copy_rows(draft: Path) -> None:
    live = Schema()
    if live.behind or live.from_later_version:
        raise CommandError("The database isn't at this version. Back it up with the version that last ran, or pg_dump.")
    with sqlite_file(draft) as alias:
        Schema(alias).migrate()
        with one_snapshot(), transaction.atomic(alias):
            guards.remove(alias)
            replace_rows("default", alias)
            guards.install(alias)


def _finish(draft: Path) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None)) as backup:
        backup.executescript(f"""
            PRAGMA journal_mode=DELETE;
            PRAGMA secure_delete=ON;
            PRAGMA application_id={APPLICATION_ID};
            DROP TABLE IF EXISTS backup_facts;
            CREATE TABLE backup_facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
        """)
        if backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchone():
            backup.execute("DELETE FROM django_session")
        # Table links and webhook signatures depend on the key, so it moves with the data.
        facts = {"made_at": timezone.now().isoformat(), "secret_key": settings.SECRET_KEY}
        backup.executemany("INSERT INTO backup_facts VALUES (?, ?)", facts.items())
    with draft.open("r+b") as stream:
        os.fsync(stream.fileno())


def back_up_before_migrating() -> None:
    _keep("before-migrating", f"{timezone.now():%Y-%m-%d-%H%M%S}", BEFORE_MIGRATING_KEPT)


def back_up_daily() -> None:
    """Makes the day's backup, on SQLite alone: a server's operator has their own plan, and another disk."""
    if connection.vendor == "sqlite":
        _keep("daily", f"{timezone.now():%Y-%m-%d}", DAILY_KEPT)


def _keep(kind: str, stamp: str, most: int) -> None:
    folder: Path = settings.DATA_DIR / "backups"
    file = folder / f"{kind}-{stamp}.sqlite3"
    if not file.exists():
        folder.mkdir(mode=0o700, exist_ok=True)
        back_up(file)
        for old in sorted(folder.glob(f"{kind}-*.sqlite3"))[:-most]:
            old.unlink()
