"""Django's `migrate`, made safe to interrupt. It takes that command's place, so every upgrade comes through here."""

from typing import Any

from django.core.management.base import CommandError
from django.core.management.commands import migrate
from django.db import OperationalError
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.operations.base import Operation

from ledger.events import listening
from ledger.journal import guards
from ledger.upkeep.automatic_backups import back_up_before_migrating
from ledger.upkeep.keys import note_key
from ledger.upkeep.migrating import refuse_later_version
from ledger.upkeep.schema import Schema
from ledger.upkeep.stranded import record_what_was_committed

CARRIES_ON = "Nothing is half done, and the next start carries on from there."


class Finish(Operation):
    """Runs a migration's deferred SQL as its last step. Django then records it in the same transaction.

    The upgrade's last migration also puts the triggers back, so a database that is up to date is never without them.
    """

    def __init__(self, *, last: bool) -> None:
        self.last = last

    def state_forwards(self, app_label: str, state: object) -> None:
        pass

    def database_forwards(self, app_label: str, schema_editor: BaseDatabaseSchemaEditor, *states: Any) -> None:
        for statement in schema_editor.deferred_sql:
            schema_editor.execute(statement, None)
        schema_editor.deferred_sql.clear()
        if self.last:
            guards.install(schema_editor.connection.alias)
            listening.after_migrations(using=schema_editor.connection.alias)


class Command(migrate.Command):
    help = "Back the database up and bring it to this version. It can be stopped at any moment, and run again."

    def handle(self, *args: Any, **options: Any) -> None:
        in_earnest = not any(options[flag] for flag in ("plan", "check_unapplied", "fake", "prune"))
        live = in_earnest and options["database"] == "default"
        try:
            schema = Schema(options["database"])
            if in_earnest:
                refuse_later_version(schema)
            if in_earnest and schema.behind and (found := record_what_was_committed(schema)):
                self.stdout.write(f"An earlier upgrade was cut short just after {found}. Carrying on from there.")
                schema = Schema(options["database"])
            if live and schema.behind and (file := back_up_before_migrating()):
                self.stdout.write(f"Upgrading the database. Its backup from before is {file}")
            self.left = len(schema.pending)
            super().handle(*args, **options)
            if live and not options["app_label"] and (warning := note_key()):
                self.stderr.write(warning)
        except KeyboardInterrupt:
            raise CommandError(f"Stopped while preparing the database. {CARRIES_ON}") from None
        except OperationalError as error:
            raise CommandError(f"The database failed: {error}. {CARRIES_ON}") from error

    def migration_progress_callback(self, action: str, migration: Any = None, fake: bool = False) -> None:
        if action == "apply_start":
            self.left -= 1
            migration.operations = [*migration.operations, Finish(last=self.left == 0)]
        super().migration_progress_callback(action, migration, fake)
