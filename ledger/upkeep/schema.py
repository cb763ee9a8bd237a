"""Where a database stands against this version's migrations."""

from django.core.management import call_command
from django.db import connections
from django.db.migrations.executor import MigrationExecutor


class Schema:
    def __init__(self, using: str = "default") -> None:
        self.using = using
        executor = MigrationExecutor(connections[using])
        applied, known = set(executor.loader.applied_migrations), set(executor.loader.disk_migrations)
        self.empty = not applied
        self.behind = bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
        # Formats 1 and 2 had django-axes.
        self.from_later_version = any(app != "axes" for app, _name in applied - known)

    def migrate(self) -> None:
        call_command("migrate", database=self.using, interactive=False, verbosity=0, skip_checks=True)
