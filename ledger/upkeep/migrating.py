from django.core.management.base import CommandError
from django.db import connection

from ledger.journal import guards
from ledger.upkeep.backups import back_up_before_migrating
from ledger.upkeep.schema import Schema


def migrate_if_needed(*, mend_guards: bool = True) -> None:
    """Migrates a database that is behind, backing SQLite up first, or else mends missing triggers.

    Raises CommandError for a database that a later version has opened.
    """
    schema = Schema()
    if schema.from_later_version:
        raise CommandError("The database was last opened by a later version of Niutally. Use that version.")
    if schema.behind:
        if connection.vendor == "sqlite" and not schema.empty:
            back_up_before_migrating()
        schema.migrate()
    elif mend_guards and guards.missing():
        guards.install()
