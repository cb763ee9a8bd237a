"""The backups that nobody asks for: when play goes quiet, once a day, as `serve` stops, and before an upgrade."""

import logging
import shutil
import time
from contextlib import suppress
from datetime import timedelta
from pathlib import Path

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection
from django.utils import timezone

from ledger.aside import run_aside
from ledger.clubs.models import Club, User
from ledger.clubs.secrets import key_mark
from ledger.events.models import Event
from ledger.journal import guards
from ledger.upkeep.backup_folders import Backup, LastEvent, backups_in, delete, next_backup, own_folder, prune
from ledger.upkeep.backup_status import Note, file_of, note, noted_at
from ledger.upkeep.backups import back_up, backup_lock, drafting

logger = logging.getLogger(__name__)

QUIET = timedelta(minutes=2)
LONGEST_WITHOUT = timedelta(hours=1)
"""How long play that never goes quiet waits for a backup."""
REST_PER_SECOND_WORKED = 20
SPARE_BYTES = 16 * 1024**2
"""What a backup leaves free for the rounds that are still to come."""

_resting_until = 0.0


def back_up_if_due() -> None:
    """Makes a backup if one is due, deletes old ones and tends the second folder. A failure is logged and noted."""
    global _resting_until
    if not settings.BACKUP_DAYS or time.monotonic() < _resting_until:
        return
    with backup_lock(wait=False) as held:
        if held:
            prune(own_folder())
            if _holds_data() and _is_due(_latest()):
                began = time.monotonic()
                # PostgreSQL's rows are copied in Python, which would hold up the tables of `serve`.
                with suppress(CommandError):
                    _make_daily(aside=connection.vendor == "postgresql")
                rest = min((time.monotonic() - began) * REST_PER_SECOND_WORKED, LONGEST_WITHOUT.total_seconds())
                _resting_until = time.monotonic() + rest
            _tend_second_folder()


def back_up_on_the_way_out() -> Path | None:
    """Makes a backup and gives it, unless there is nothing to keep. Raises CommandError if it fails."""
    if not (settings.BACKUP_DAYS and _holds_data()):
        return None
    with backup_lock():
        prune(own_folder())
        file = _make_daily(aside=False)
        _tend_second_folder()
        return file


def back_up_before_migrating() -> Path | None:
    """Gives the backup from before this upgrade, which it makes unless an earlier try has. It deletes none."""
    if not (settings.BACKUP_DAYS and _holds_data()):
        return None
    with backup_lock():
        # The triggers are lifted from an upgrade's start to its end.
        if guards.missing():
            last = _last_event()
            for earlier in reversed(backups_in(own_folder())):
                if earlier.kind == "before-migrating" and last and earlier.last_event() == last:
                    return earlier.file
        new = next_backup("before-migrating")
        try:
            _make(new.file)
        except CommandError as error:
            advice = "Put that right, or make a backup of your own and start once with NIUTALLY_BACKUP_DAYS=0."
            raise CommandError(f"The upgrade wasn't begun, since its backup failed. {error}. {advice}") from error
        return new.file


def _holds_data() -> bool:
    """Whether there is a club or an account, at any version. An empty database's backup must not replace a full one."""
    tables = connection.introspection.table_names()
    return any(model._meta.db_table in tables and model._base_manager.exists() for model in (Club, User))


def _last_event() -> LastEvent | None:
    if Event._meta.db_table not in connection.introspection.table_names():
        return None
    return Event.objects.order_by("pk").values_list("pk", "created_at").last()


def _latest() -> Backup | None:
    """The daily backup that was made last, if it is still there. After a wrong clock, another's date may be later."""
    with suppress(OSError, ValueError):
        name = file_of("last-backup").read_text()
        return next((each for each in backups_in(own_folder()) if each.file.name == name), None)
    return None


def _is_due(latest: Backup | None) -> bool:
    now, last = timezone.now(), _last_event()
    if latest is None or latest.made_at.date() != now.date():
        return True
    if last == latest.last_event():
        return False
    return last is None or abs(now - last[1]) >= QUIET or abs(now - latest.made_at) >= LONGEST_WITHOUT


def _make_daily(*, aside: bool) -> Path:
    """Makes a backup, in place of the day's earlier one."""
    earlier, new = _latest(), next_backup("daily")
    try:
        run_aside(_make, new.file) if aside else _make(new.file)
    except Exception as error:
        _note_failure("backup-failed", f"The automatic backup failed. {error}")
        raise
    with suppress(OSError):
        file_of("last-backup").write_text(new.file.name)
    note("last-backup")
    delete(file_of("backup-failed"))
    # One that is dated later was made while the clock was ahead, and would pass for the newest.
    if earlier and earlier.made_at.date() >= new.made_at.date():
        _replace(earlier, new)
    return new.file


def _replace(earlier: Backup, new: Backup) -> None:
    if earlier.file != new.file and new.carries_on_from(earlier):
        delete(earlier.file)


def _make(file: Path) -> None:
    try:
        file.parent.mkdir(mode=0o700, exist_ok=True)
        free = shutil.disk_usage(file.parent).free
    except OSError as error:
        raise CommandError(f"Can't write {file}: {error.strerror}") from error
    if free < (needed := _expected_bytes() + SPARE_BYTES):
        raise CommandError(f"The disk of {file.parent} is too full: {free >> 20} MB are free, of {needed >> 20} needed")
    back_up(file)


def _expected_bytes() -> int:
    pages = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    with connection.cursor() as cursor:
        cursor.execute(pages if connection.vendor == "sqlite" else "SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _tend_second_folder() -> None:
    """Copies the latest backup to the second folder, if it isn't there yet, and deletes old ones as at home."""
    if settings.SECOND_BACKUP_DIR is None or (latest := _latest()) is None:
        return
    # A folder of its own, so that one installation's backups never push out another's.
    folder = settings.SECOND_BACKUP_DIR / f"niutally-{key_mark()}"
    copy = Backup(latest.made_at, latest.kind, folder / latest.file.name)
    try:
        # Not its parent: that would put the copies on this disk while the stick is out.
        folder.mkdir(mode=0o700, exist_ok=True)
        prune(folder)
        if not copy.file.exists():
            with drafting(copy.file) as draft:
                shutil.copyfile(latest.file, draft)
            for earlier in backups_in(folder):
                if earlier.made_at.date() >= copy.made_at.date() and not (own_folder() / earlier.file.name).exists():
                    _replace(earlier, copy)
        delete(file_of("second-backup-failed"))
    except (OSError, CommandError) as error:
        _note_failure("second-backup-failed", f"The backup wasn't copied to NIUTALLY_SECOND_BACKUP_DIR. {error}")


def _note_failure(name: Note, words: str) -> None:
    """Notes a failure for the overview, and logs it, once an hour at most."""
    if (last := noted_at(name)) is None or abs(timezone.now() - last) >= LONGEST_WITHOUT:
        logger.error("%s", words)
        note(name)
