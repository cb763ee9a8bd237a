"""Run as a program, in an installation's environment: `killed_upgrades JOB STORED_DATABASE`.

Each start is a fork of this process, which has Django loaded, so it costs only what the upgrade itself does.
"""

import os
import shutil
import signal
import sqlite3
import sys
import traceback
from contextlib import closing
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
django.setup()

from django.core.management import call_command  # noqa: E402
from django.core.management.color import no_style  # noqa: E402
from django.db import connection, transaction  # noqa: E402
from django.db.migrations.executor import MigrationExecutor  # noqa: E402

from ledger.journal import guards  # noqa: E402
from ledger.upkeep.copying import copy_rows, sqlite_file, stored_models  # noqa: E402
from ledger.upkeep.migrating import migrate_if_needed  # noqa: E402
from ledger.upkeep.schema import Schema  # noqa: E402
from ledger.upkeep.stranded import record_what_was_committed  # noqa: E402


def load(stored):
    """Makes the database as a release left it. The fixtures are SQLite's, so PostgreSQL gets their tables and rows."""
    if connection.vendor == "sqlite":
        shutil.copyfile(stored, connection.settings_dict["NAME"])
        return
    executor = MigrationExecutor(connection)
    everything, applied = executor.migration_plan(executor.loader.graph.leaf_nodes()), applied_in(stored)
    executor.migrate([], [(each, back) for each, back in everything if (each.app_label, each.name) in applied])
    models = stored_models(Schema().state().apps)
    with sqlite_file(stored) as alias, transaction.atomic(), connection.cursor() as cursor:
        for model in models:
            copy_rows(model, alias, "default")
        for statement in connection.ops.sequence_reset_sql(no_style(), models):
            cursor.execute(statement)
    guards.install()


def applied_in(stored):
    with closing(sqlite3.connect(stored)) as database:
        return set(database.execute("SELECT app, name FROM django_migrations"))


def killed(start, *, after_commit):
    """Calls `start` in a fork, which dies just before or after the first commit of its first migration."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()
    if (child := os.fork()) == 0:
        apply, commit = MigrationExecutor.apply_migration, connection.commit

        def die():
            if after_commit:
                commit()
            os.kill(os.getpid(), signal.SIGKILL)

        def apply_and_die(*arguments, **options):
            connection.commit = die
            return apply(*arguments, **options)

        MigrationExecutor.apply_migration = apply_and_die
        try:
            start()
        except BaseException:
            traceback.print_exc()
        os._exit(1)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) == -signal.SIGKILL


def kill_at_every_commit(stored):
    """Each start takes up the upgrade where the last was killed, by `serve`'s way and by `migrate` in turn."""
    load(stored)
    starts = [migrate_if_needed, lambda: call_command("migrate", verbosity=0, skip_checks=True)]
    pending = list(map(str, Schema().pending))
    for done, name in enumerate(pending):
        for after_commit in (False, True):
            killed(starts[(done + after_commit) % 2], after_commit=after_commit)
            assert list(map(str, Schema().pending)) == pending[done + after_commit :], (name, after_commit)
        print("killed around", name)
    assert guards.missing() == []


def upgrade(stored):
    load(stored)
    migrate_if_needed()


def strand_at_every_migration(stored):
    """From an empty database to the stored one's migrations, each left committed and unrecorded where Django would."""
    executor, released = MigrationExecutor(connection), applied_in(stored)
    executor.recorder.ensure_schema()
    record, state = executor.record_migration, Schema().state()
    executor.record_migration = lambda migration: connection.in_atomic_block and record(migration)
    for migration in Schema().pending:
        if (key := (migration.app_label, migration.name)) in released:
            before, state = state, executor.apply_migration(state.clone(), migration)
            if key not in (schema := Schema()).applied:
                found = record_what_was_committed(schema)
                assert found in (migration, None)
                print("found" if found else "repeated", migration)
                if not found:
                    MigrationExecutor(connection).apply_migration(before, migration)


def strand_once(stored):
    """Leaves the stored database as the release did, when killed after the first migration that adds a table."""
    load(stored)
    guards.remove()
    executor, tables = MigrationExecutor(connection), set(connection.introspection.table_names())
    for migration in Schema().pending:
        MigrationExecutor(connection).migrate([(migration.app_label, migration.name)])
        if set(connection.introspection.table_names()) - tables:
            executor.recorder.record_unapplied(migration.app_label, migration.name)
            return


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
