from django.core.management import call_command
from django.core.management.base import CommandError
from django.db import OperationalError, connections
from django.db.migrations.executor import MigrationExecutor

from ledger.journal import guards


def migrate_if_needed(using: str = "default") -> None:
    try:
        executor = MigrationExecutor(connections[using])
    except OperationalError as error:
        raise CommandError(f"Can't open the database: {error}") from error
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", database=using, interactive=False, verbosity=0)
    elif guards.missing(using):
        guards.install(using)
