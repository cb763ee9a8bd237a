"""Writing thousands of rows at the database's own speed, and in turns with other writers."""

import json
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import Field, JSONField, Model

from ledger.rows import placeholders

PAUSE_SECONDS = 0.004
ROWS_PER_STATEMENT = 50


def let_others_write(since: float | None = None) -> None:
    """Call it between the transactions of a long job. `since` is when the last one ended, by `time.monotonic`.

    On SQLite a writer in another process doesn't queue, but looks every millisecond whether it may have its turn.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS if since is None else max(since + PAUSE_SECONDS - time.monotonic(), 0))


@contextmanager
def quick_commits() -> Iterator[None]:
    """Around a transaction that a power cut may take back, since it counts only once a later one has been flushed.

    On SQLite it isn't flushed to the disk, and what its statements would need to roll back is kept in memory.
    """
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.executescript("PRAGMA synchronous=NORMAL; PRAGMA temp_store=MEMORY")
        try:
            yield
        finally:
            cursor.executescript("PRAGMA synchronous=FULL; PRAGMA temp_store=DEFAULT")


def plan_by_index() -> None:
    """For the rest of this transaction, which reaches a few rows of tables that are growing fast.

    PostgreSQL's statistics, and the plans that triggers have kept, may date from when those tables were nearly empty.
    """
    if connection.vendor == "postgresql":
        settings = ("enable_seqscan", "enable_hashjoin", "enable_mergejoin", "enable_material", "jit")
        with connection.cursor() as cursor:
            cursor.execute("".join(f"SET LOCAL {name} = off; " for name in settings) + "DISCARD PLANS")


def analyse_outgrown(tables: Sequence[str], added: int) -> None:
    """Renews PostgreSQL's statistics of those tables that it takes for far smaller than the `added` rows.

    Until autovacuum came round, every other connection would go on reading such a table from end to end.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            outgrown = "oid = ANY(%s::regclass[]) AND reltuples < %s"
            cursor.execute(f"SELECT relname FROM pg_class WHERE {outgrown}", [list(tables), added // 2])
            for (table,) in cursor.fetchall():
                cursor.execute(f"ANALYZE (SKIP_LOCKED) {table}")


def take_ids(model: type[Model], count: int) -> Sequence[int]:
    """Rising ids that no other row will get. Call it in a transaction."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = "(SELECT pg_get_serial_sequence(%s, 'id')::regclass)"
            cursor.execute(f"SELECT array(SELECT nextval({sequence}) FROM generate_series(1, %s))", [table, count])
            return sorted(cursor.fetchone()[0])
        cursor.execute("UPDATE sqlite_sequence SET seq = seq + %s WHERE name = %s RETURNING seq", [count, table])
        if not (taken := cursor.fetchall()):
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, count])
        last = taken[0][0] if taken else count
        return range(last - count + 1, last + 1)


def insert_like(template: Model, columns: Sequence[str], records: Iterable[Sequence[Any]]) -> None:
    """Inserts a row for each record, which has the values of `columns`. Every other column is as in `template`.

    A record holds JSON as text, a day in ISO form, and a moment as `stored_moment` gives it.
    """
    meta = template._meta
    others = [each for each in meta.concrete_fields if each.column not in columns and not each.primary_key]
    shared = _stored(template, others)
    names = ", ".join(f'"{name}"' for name in (*columns, *(each.column for each in others)))
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {meta.db_table} ({names}) FROM STDIN") as copy:
                for record in records:
                    copy.write_row((*record, *shared))
            return
        # Statements of two fixed lengths, which SQLite compiles once with all their triggers.
        records = list(records)
        rest = len(records) - len(records) % ROWS_PER_STATEMENT
        for count, some in ((ROWS_PER_STATEMENT, records[:rest]), (1, records[rest:])):
            rows = ", ".join([placeholders(len(columns))] * count)
            cursor.executemany(
                f"INSERT INTO {meta.db_table} ({names}) SELECT *{', %s' * len(shared)} FROM (VALUES {rows})",
                [[*shared, *chain(*some[start : start + count])] for start in range(0, len(some), count)],
            )


def prepare_insert(rows: Sequence[Model]) -> Callable[[], None]:
    """Turns new rows of one model into plain values now, and gives the quick step that inserts them, without ids."""
    if not rows:
        return lambda: None
    fields = [each for each in rows[0]._meta.concrete_fields if not each.primary_key]
    return partial(insert_like, rows[0], [str(each.column) for each in fields], [_stored(row, fields) for row in rows])


def _stored(row: Model, fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    values = ((field, getattr(row, field.attname)) for field in fields)
    return [
        json.dumps(value)
        if isinstance(field, JSONField) and value is not None
        else field.get_db_prep_save(value, connection)
        for field, value in values
    ]


def stored_moment(moment: datetime) -> str:
    return str(connection.ops.adapt_datetimefield_value(moment.astimezone(UTC)))
