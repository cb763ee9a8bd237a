"""A folder of automatic backups: their names, how far the play in each goes, and when each is deleted."""

import re
import shutil
import sqlite3
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal

from django.conf import settings
from django.utils import timezone

from ledger.clock import sure_now
from ledger.upkeep.backups import DRAFT_PREFIX, reading

Kind = Literal["daily", "before-migrating"]
LastEvent = tuple[int, datetime]
"""An event's id and time. Together they tell one database's play from another's."""
# Format 2's daily backups have no time of day.
_NAME = re.compile(r"(daily|before-migrating)-(\d{4}-\d\d-\d\d)(?:-(\d{6}))?\.sqlite3")


@dataclass(frozen=True, slots=True, order=True)
class Backup:
    made_at: datetime
    kind: str
    file: Path

    def last_event(self) -> LastEvent | None:
        return self._event("ORDER BY id DESC")

    def carries_on_from(self, earlier: "Backup") -> bool:
        """Whether it has all the play that `earlier` has. It doesn't if the database was lost or restored between."""
        last = earlier.last_event()
        return last is None or self._event("WHERE id = ?", last[0]) == last

    def _event(self, which: str, *values: int) -> LastEvent | None:
        with suppress(sqlite3.Error), reading(self.file) as backup:
            for pk, moment in backup.execute(f"SELECT id, created_at FROM events_event {which} LIMIT 1", values):
                return pk, datetime.fromisoformat(moment).replace(tzinfo=UTC)
        return None


def own_folder() -> Path:
    return Path(settings.DATA_DIR, "backups")


def next_backup(kind: Kind) -> Backup:
    """The backup that would be made now."""
    now = timezone.now()
    return Backup(now, kind, own_folder() / f"{kind}-{now:%Y-%m-%d-%H%M%S}.sqlite3")


def backups_in(folder: Path) -> list[Backup]:
    """A folder's automatic backups, the oldest first. A file of any other name is the operator's own."""
    found = []
    for file in folder.glob("*.sqlite3"):
        with suppress(ValueError):
            if name := _NAME.fullmatch(file.name):
                found.append(Backup(datetime.fromisoformat(f"{name[2]}T{name[3] or '000000'}Z"), name[1], file))
    return sorted(found)


def prune(folder: Path) -> None:
    """Deletes what a killed backup left, and each backup that has had a newer daily one for `BACKUP_DAYS`.

    So the last good one never goes, however old, and no try at an upgrade pushes one out. The caller holds the lock.
    """
    for draft in folder.glob(f"{DRAFT_PREFIX}*"):
        shutil.rmtree(draft, ignore_errors=True)
    backups, limit = backups_in(folder), sure_now() - timedelta(settings.BACKUP_DAYS)
    if old := [each for each in backups if each.kind == "daily" and each.made_at <= limit]:
        for each in backups[: backups.index(old[-1])]:
            delete(each.file)


def delete(file: Path) -> None:
    # Windows won't delete a file that another program has open. A later sweep will.
    with suppress(PermissionError):
        file.unlink(missing_ok=True)
