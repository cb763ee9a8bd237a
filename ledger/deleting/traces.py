"""Takes deleted rows off the database's disk, where no query finds them but anyone who has the files could.

Only rewriting is sure, and whoever needs what is being rewritten waits. So the sweep rewrites only what is small.
"""

import math

from django.db import connection
from django.db.models import Model

from ledger.db.rows import execute
from ledger.deleting.models import Trace
from ledger.play.scrubbing import MOST_BYTES_REWRITTEN, LogInUse, rewrite_the_file

LARGEST_TABLE_REWRITTEN = 32 * 10**6
# PostgreSQL's samples of each column, which hold names too.
SAMPLES = "pg_statistic"

_OLDER_READERS = """
    SELECT 1 FROM pg_stat_activity a, deleting_trace t
    WHERE t.id = ANY(%s) AND a.pid != pg_backend_pid() AND a.backend_type != 'autovacuum worker'
    AND (age(a.backend_xid) >= age(t.xmin) OR a.datname = current_database() AND age(a.backend_xmin) >= age(t.xmin))
    LIMIT 1"""
_TABLE = """
    SELECT pg_relation_filenode(oid), pg_total_relation_size(oid),
        pg_has_role(relowner, 'USAGE') OR pg_has_role('pg_database_owner', 'USAGE')
    FROM pg_class WHERE oid = to_regclass(%s)"""


def note_trace(*models: type[Model]) -> None:
    """Notes that these tables are to be cleared. Call it in the transaction that deletes or overwrites the rows."""
    Trace.objects.bulk_create(Trace(table=model._meta.db_table) for model in models)


def clear_traces(*, whatever_the_size: bool = False) -> bool:
    """Clears the tables that were noted. False if some are in use, or still needed by a long read such as a backup."""
    if not (notes := dict(Trace.objects.values_list("pk", "table"))):
        return True
    if connection.vendor == "postgresql":
        return _clear_postgresql(notes, math.inf if whatever_the_size else LARGEST_TABLE_REWRITTEN)
    try:
        rewrite_the_file(math.inf if whatever_the_size else MOST_BYTES_REWRITTEN)
    except LogInUse:
        return False
    Trace.objects.filter(pk__lte=max(notes)).delete()
    return True


def _clear_postgresql(notes: dict[int, str], most_bytes: float) -> bool:
    # A rewrite carries over the deleted rows that an older transaction may still see.
    if execute(_OLDER_READERS, [list(notes)]):
        return False
    tables = set(notes.values()) - {SAMPLES} or {SAMPLES}
    cleared = {table for table in sorted(tables) if _vacuum(table, most_bytes)}
    if cleared == {SAMPLES}:
        _start_a_new_log()
    elif cleared:
        # Its old samples are deleted rows in their turn.
        Trace.objects.create(table=SAMPLES)
    Trace.objects.filter(pk__in=[pk for pk, table in notes.items() if table in cleared]).delete()
    return cleared == tables and (cleared == {SAMPLES} or clear_traces())


def _vacuum(table: str, most_bytes: float) -> bool:
    """Rewrites a table, or frees a large one's space for reuse. False if it is in use, since it never waits."""
    for file, size, allowed in execute(_TABLE, [table]):
        if allowed and size <= most_bytes:
            execute(f"VACUUM (FULL, ANALYZE, SKIP_LOCKED) {connection.ops.quote_name(table)}")
            return bool(execute(_TABLE, [table])[0][0] != file)
        if allowed:
            execute(f"VACUUM (ANALYZE, TRUNCATE false) {connection.ops.quote_name(table)}")
    return True


def _start_a_new_log() -> None:
    """Lets go of the write-ahead log so far, and empties the files that rewriting left. It takes a superuser."""
    if execute("SELECT 1 FROM pg_roles WHERE rolname = current_user AND rolsuper"):
        execute("SELECT pg_switch_wal()")
        execute("CHECKPOINT")
