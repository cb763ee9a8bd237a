"""How backups are doing. It is kept as the times of files in the data folder, which can be set on a full disk too."""

import os
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Literal, Self

from django.conf import settings
from django.utils import timezone

Note = Literal["last-backup", "backup-failed", "second-backup-failed"]
OVERDUE = timedelta(hours=25)


@dataclass(frozen=True, slots=True)
class BackupStatus:
    last_good_at: datetime | None
    """When the last backup was made, automatic or by command."""
    failing: bool
    second_folder_failing: bool

    @classmethod
    def now(cls) -> Self:
        automatic = bool(settings.BACKUP_DAYS)
        second = automatic and bool(settings.SECOND_BACKUP_DIR and noted_at("second-backup-failed"))
        return cls(noted_at("last-backup"), automatic and bool(noted_at("backup-failed")), second)

    @property
    def age_in_seconds(self) -> int | None:
        return max(round((timezone.now() - self.last_good_at).total_seconds()), 0) if self.last_good_at else None

    @property
    def overdue(self) -> bool:
        return self.last_good_at is not None and timezone.now() - self.last_good_at > OVERDUE


def file_of(name: Note) -> Path:
    return Path(settings.DATA_DIR, name)


def note(name: Note) -> None:
    with suppress(OSError):
        file_of(name).touch(mode=0o600)
        os.utime(file_of(name), (now := timezone.now().timestamp(), now))


def noted_at(name: Note) -> datetime | None:
    try:
        return datetime.fromtimestamp(file_of(name).stat().st_mtime, UTC)
    except OSError:
        return None
