"""Mends a database in which a migration was committed and never recorded.

The release of format 2 left one so if it was stopped between the two. Every start then ended in "table already exists".
"""

from django.db import connections
from django.db.migrations import Migration
from django.db.migrations.state import ProjectState

from ledger.upkeep.schema import Schema

Parts = set[tuple[str, str]]
"""Tables, each with the name of one of its columns, indexes or constraints."""


def record_what_was_committed(schema: Schema) -> Migration | None:
    """Records the next migration whose changes are all in the database already, and gives it. There is one at most."""
    if not connections[schema.using].introspection.table_names():
        return None
    graph, state = schema.executor.loader.graph, schema.state()
    # A clone, since a state whose models are built builds them again at every step of a migration.
    before = _parts_in(state.clone())
    for migration in schema.pending:
        if all(parent.key in schema.applied for parent in graph.node_map[migration.app_label, migration.name].parents):
            after = _parts_in(migration.mutate_state(state))
            present = _parts_in_database(schema.using, {table for table, _name in after ^ before})
            if after != before and after - before <= present and not (before - after) & present:
                schema.executor.recorder.record_applied(migration.app_label, migration.name)
                return migration
    return None


def _parts_in(state: ProjectState) -> Parts:
    parts: Parts = set()
    for model in state.apps.get_models(include_auto_created=True):
        meta = model._meta
        if meta.managed and not meta.proxy:
            names = [field.column for field in meta.local_concrete_fields]
            names += [each.name for each in (*meta.indexes, *meta.constraints)]
            parts |= {(meta.db_table, name) for name in names}
    return parts


def _parts_in_database(using: str, tables: set[str]) -> Parts:
    parts: Parts = set()
    introspection = connections[using].introspection
    with connections[using].cursor() as cursor:
        for table in tables.intersection(introspection.table_names(cursor)):
            columns = [column.name for column in introspection.get_table_description(cursor, table)]
            parts |= {(table, name) for name in (*columns, *introspection.get_constraints(cursor, table))}
    return parts
