import sys

from django.core.management.base import CommandError

from ledger.journal import guards
from ledger.upkeep.keys import note_key
from ledger.upkeep.schema import Schema


def refuse_later_version(schema: Schema) -> None:
    if schema.from_later_version:
        raise CommandError("The database was last opened by a later version of Niutally. Use that version.")


def migrate_if_needed(*, mend_guards: bool = True) -> None:
    """Runs `migrate` on a database that is behind or lacks its triggers, and warns if the secret key has changed.

    Raises CommandError for a database that a later version has opened.
    """
    schema = Schema()
    refuse_later_version(schema)
    if schema.behind or (mend_guards and guards.missing()):
        schema.migrate()
    elif warning := note_key():
        print(warning, file=sys.stderr)
