"""A backup is an SQLite database, whichever engine it came from, so the migrations bring an old one up to date."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management.base import CommandError
from django.db import OperationalError, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from ledger.db.snapshots import one_snapshot
from ledger.upkeep.copying import copy_rows, sqlite_file, stored_models
from ledger.upkeep.migrating import refuse_later_version
from ledger.upkeep.schema import Schema

if sys.platform == "darwin":
    import fcntl

# "NiuT", in the field of the file's header that SQLite keeps for this.
APPLICATION_ID = 0x4E697554
PAGES_AT_A_TIME = 500
DRAFT_PREFIX = ".niutally-"
LONGEST_WAIT_SECONDS = 3600


@contextmanager
def backup_lock(*, wait: bool = True) -> Iterator[bool]:
    """Lets one thread of one process make backups at a time, and says whether it is this one.

    It is SQLite's lock on an empty file, which works on any system and ends with its process.
    """
    file, seconds = settings.DATA_DIR / "backup-lock", LONGEST_WAIT_SECONDS if wait else 0
    with closing(sqlite3.connect(file, timeout=seconds, isolation_level=None)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN IMMEDIATE")
            held = True
        except sqlite3.OperationalError as error:
            if wait or error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise CommandError(f"Can't lock {file}: {error}") from error
            held = False
        yield held


@contextmanager
def drafting(file: Path) -> Iterator[Path]:
    """Gives a private file to fill, which then takes the place of `file`. Raises CommandError if that can't be done."""
    try:
        with TemporaryDirectory(prefix=DRAFT_PREFIX, dir=file.parent) as folder:
            draft = Path(folder, "backup")
            draft.touch(mode=0o600)
            yield draft
            _flush(draft)
            draft.replace(file)
    except (OSError, sqlite3.OperationalError, OperationalError) as error:
        raise CommandError(f"Can't write {file}: {getattr(error, 'strerror', None) or error}") from error
    # The new name must be on the disk before an older backup is deleted. Windows can't flush a folder.
    with suppress(OSError):
        _flush(file.parent)


def _flush(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            # There fsync leaves the data in the drive's cache. Some file systems can do no more.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)


def back_up(file: Path) -> None:
    """Writes a backup, which is consistent while the service runs. The file appears whole and sound, or not at all.

    Raises CommandError with the cause.
    """
    try:
        with drafting(file) as draft:
            if file.exists() and file.stat().st_size and not _is_backup(file):
                raise CommandError(f"{file} exists and isn't a backup, so it is left alone. Choose another name.")
            made_at = timezone.now()
            if connection.vendor == "sqlite":
                copy_sqlite(Path(connection.settings_dict["NAME"]), draft)
            else:
                _copy_rows(draft)
            _finish(draft, made_at)
    except sqlite3.DatabaseError as error:
        raise CommandError(f"The database is damaged, so no backup was made: {error}") from error


def _is_backup(file: Path) -> bool:
    if not file.is_file() or (connection.vendor == "sqlite" and file.samefile(connection.settings_dict["NAME"])):
        return False
    with file.open("rb") as stream:
        return int.from_bytes(stream.read(72)[68:]) == APPLICATION_ID


def reading(file: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode=ro", uri=True))


def copy_sqlite(source: Path, target: Path) -> None:
    with reading(source) as original, closing(sqlite3.connect(target)) as copy:
        # One snapshot for all the steps, or each write would start the copy again.
        original.executescript("BEGIN; SELECT count(*) FROM sqlite_master")
        # Flushed as it grows, since one large flush at the end would hold up the commits on the same disk.
        with target.open("r+b") as stream:
            original.backup(copy, pages=PAGES_AT_A_TIME, progress=lambda *_counts: os.fsync(stream.fileno()))


def _copy_rows(draft: Path) -> None:
    """Copies PostgreSQL as its recorded migrations have left it, so it can be backed up before an upgrade too."""
    live = Schema()
    refuse_later_version(live)
    apps = live.state().apps
    recorded: type[Model] = MigrationRecorder.Migration
    with sqlite_file(draft) as alias:
        with connections[alias].schema_editor() as editor:
            for model in [recorded, *apps.get_models()]:
                if model._meta.managed and not model._meta.proxy:
                    editor.create_model(model)
        with one_snapshot(), transaction.atomic(alias):
            for model in [recorded, *stored_models(apps)]:
                copy_rows(model, "default", alias)


def _finish(draft: Path, made_at: datetime) -> None:
    with closing(sqlite3.connect(draft, isolation_level=None)) as backup:
        backup.executescript(f"""
            PRAGMA journal_mode=DELETE;
            PRAGMA secure_delete=ON;
            PRAGMA trusted_schema=ON;
            PRAGMA application_id={APPLICATION_ID};
            DROP TABLE IF EXISTS backup_facts;
            CREATE TABLE backup_facts (name TEXT PRIMARY KEY, value TEXT NOT NULL);
        """)
        if backup.execute("SELECT 1 FROM sqlite_master WHERE name = 'django_session'").fetchone():
            backup.execute("DELETE FROM django_session")
        # Table links and webhook signatures depend on the key, so it moves with the data.
        facts = {"made_at": made_at.isoformat(), "secret_key": settings.SECRET_KEY}
        backup.executemany("INSERT INTO backup_facts VALUES (?, ?)", facts.items())
        if (verdict := backup.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
