"""Where a database stands against this version's migrations."""

from django.core.management import call_command
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.state import ProjectState


class Schema:
    def __init__(self, using: str = "default") -> None:
        self.using = using
        self.executor = MigrationExecutor(connections[using])
        loader = self.executor.loader
        self.applied, known = set(loader.applied_migrations), set(loader.disk_migrations)
        self.empty = not self.applied
        self.pending = [migration for migration, _backwards in self.executor.migration_plan(loader.graph.leaf_nodes())]
        self.behind = bool(self.pending)
        # Formats 1 and 2 had django-axes.
        self.from_later_version = any(app != "axes" for app, _name in self.applied - known)

    def state(self) -> ProjectState:
        """The models as the recorded migrations have left them."""
        loader = self.executor.loader
        state = ProjectState(real_apps=loader.unmigrated_apps)
        for migration, _backwards in self.executor.migration_plan(loader.graph.leaf_nodes(), clean_start=True):
            if (migration.app_label, migration.name) in self.applied:
                migration.mutate_state(state, preserve=False)
        return state

    def migrate(self) -> None:
        call_command("migrate", database=self.using, interactive=False, verbosity=0, skip_checks=True)
