import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management.base import CommandError
from django.db import IntegrityError, transaction

from ledger.clubs.models import Club, User
from ledger.journal import guards
from ledger.upkeep.backups import copy_sqlite
from ledger.upkeep.copying import replace_rows, sqlite_file
from ledger.upkeep.findings import Finding
from ledger.upkeep.migrating import migrate_if_needed
from ledger.upkeep.schema import Schema
from ledger.upkeep.verifying import FINDINGS_KEPT, club_findings, whole_clubs


@dataclass(frozen=True, slots=True)
class Restored:
    warnings: list[Finding]
    secret_key: str | None
    """None if the file was a plain database rather than a backup, as is `made_at`."""
    made_at: datetime | None


def restore(file: Path) -> Restored:
    """Loads a backup into an empty database, all or nothing. The file itself is only read.

    Raises CommandError for a database in use, and a backup from a later version.
    """
    if not file.is_file():
        raise CommandError(f"There is no file {file}.")
    migrate_if_needed()
    _refuse_if_in_use()
    with TemporaryDirectory(prefix=".restoring-", dir=settings.DATA_DIR) as folder:
        copy = Path(folder, "backup")
        facts = _unpack(file, copy)
        with sqlite_file(copy) as alias:
            schema = Schema(alias)
            if schema.from_later_version:
                raise CommandError(f"{file} was made by a later version of Niutally. Use that version.")
            if schema.behind:
                schema.migrate()
            made_at = datetime.fromisoformat(facts["made_at"]) if "made_at" in facts else None
            return Restored(_load(alias), facts.get("secret_key"), made_at)


def _refuse_if_in_use() -> None:
    if Club.with_hidden.exists() or User.objects.exists():
        raise CommandError("The database already has data. Restore into a new NIUTALLY_DATA_DIR or DATABASE_URL.")


def _unpack(file: Path, copy: Path) -> dict[str, str]:
    """Copies a backup, checks it, and gives its facts."""
    try:
        copy_sqlite(file, copy)
        with closing(sqlite3.connect(copy)) as backup:
            tables = {name for (name,) in backup.execute("SELECT name FROM sqlite_master")}
            if not {"django_migrations", "clubs_club"} <= tables:
                raise CommandError(f"{file} isn't a Niutally backup.")
            if (verdict := backup.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise CommandError(f"{file} is damaged: {verdict}")
            facts = backup.execute("SELECT name, value FROM backup_facts") if "backup_facts" in tables else []
            return dict(facts)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_FULL or error.sqlite_errorname == "SQLITE_IOERR_WRITE":
            raise CommandError(f"Nothing was restored, since {settings.DATA_DIR} can't take a copy: {error}") from error
        raise CommandError(f"{file} isn't a Niutally backup, or is damaged: {error}") from error


def _load(alias: str) -> list[Finding]:
    with transaction.atomic():
        _refuse_if_in_use()
        guards.remove()
        try:
            replace_rows(alias, "default")
        except IntegrityError as error:
            raise CommandError(f"The backup doesn't hold together, so nothing was restored: {error}") from error
        guards.install()
        findings = [finding for club in whole_clubs() for finding in club_findings(club)]
        if faults := [str(each) for each in findings if not each.warning]:
            lines = "\n".join(faults[:FINDINGS_KEPT])
            raise CommandError(f"The backup fails verify_ledger, so nothing was restored:\n{lines}")
        return findings
