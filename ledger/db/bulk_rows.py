"""Writing thousands of rows at the database's own speed, from plain values instead of model instances."""

import json
import time
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime
from functools import partial
from itertools import chain
from typing import Any

from django.db import connection
from django.db.models import BooleanField, Field, JSONField, Model
from django.db.models.expressions import RawSQL

from ledger.db.rows import execute, insert_values, placeholders

PAUSE_SECONDS = 0.004
ROWS_PER_STATEMENT = 50


def let_others_write() -> None:
    """Pauses between the transactions of a long job.

    On SQLite a writer in another process doesn't queue, but looks every millisecond whether the lock is free.
    """
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(PAUSE_SECONDS)


def plan_by_index() -> None:
    """Has PostgreSQL use indexes for the rest of this transaction, which adds many rows and looks each one up.

    Its statistics, and the plans that it has kept for triggers and keys, may date from when the tables were nearly
    empty. Each look-up would then read a whole table.
    """
    if connection.vendor == "postgresql":
        settings = ("enable_seqscan", "enable_hashjoin", "enable_mergejoin", "enable_material", "jit")
        execute("".join(f"SET LOCAL {name} = off; " for name in settings) + "DISCARD PLANS")


def integer_table(names: Sequence[str], records: Iterable[Sequence[int | None]]) -> tuple[str, str]:
    """A subquery that gives these records under these column names, and the one value that it takes."""
    if connection.vendor == "postgresql":
        column, source = "(value ->> {})::bigint", "jsonb_array_elements(%s::jsonb)"
    else:
        column, source = "json_extract(value, '$[{}]')", "json_each(%s)"
    columns = ", ".join(f"{column.format(index)} AS {name}" for index, name in enumerate(names))
    return f"(SELECT {columns} FROM {source})", json.dumps(list(records))


def id_list(ids: Iterable[int]) -> tuple[str, str]:
    """SQL that follows a column to test it for any number of ids, and the one value that it takes."""
    listed = ",".join(map(str, ids))
    if connection.vendor == "postgresql":
        # An array and no subquery: on old statistics, the planner has joined one to every row of a table.
        return "= ANY(%s::bigint[])", f"{{{listed}}}"
    return "IN (SELECT value FROM json_each(%s))", f"[{listed}]"


def id_among(model: type[Model], ids: Iterable[int]) -> RawSQL:
    """As `id_list`, for the ORM's `filter`."""
    test, value = id_list(ids)
    return RawSQL(f"{model._meta.db_table}.id {test}", [value], BooleanField())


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
    table, (names, shared), records = template._meta.db_table, _completed(template, columns), list(records)
    rest = len(records) % ROWS_PER_STATEMENT
    if len(records) > rest and connection.vendor == "postgresql":
        statement = f"COPY {table} ({names}) FROM STDIN"
        with connection.cursor() as cursor, connection.wrap_database_errors, cursor.copy(statement) as copy:
            for record in records:
                copy.write_row((*record, *shared))
        return
    if rest:
        slots = ", ".join([placeholders(len(columns) + len(shared))] * rest)
        execute(f"INSERT INTO {table} ({names}) VALUES {slots}", _in_a_line(records[:rest], shared))
    if starts := range(rest, len(records), ROWS_PER_STATEMENT):
        # Statements of one length, which SQLite compiles once with all their triggers.
        slots = ", ".join([placeholders(len(columns))] * ROWS_PER_STATEMENT)
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {table} ({names}) SELECT *{', %s' * len(shared)} FROM (VALUES {slots})",
                [[*shared, *chain(*records[start : start + ROWS_PER_STATEMENT])] for start in starts],
            )


def insert_with_ids(template: Model, columns: Sequence[str], records: Sequence[Sequence[Any]]) -> Sequence[int]:
    """As `insert_like`, and gives the rows' ids."""
    if 0 < len(records) < ROWS_PER_STATEMENT:
        names, shared = _completed(template, columns)
        return insert_values(template._meta.db_table, names, len(records), _in_a_line(records, shared))
    ids = take_ids(type(template), len(records))
    insert_like(template, ("id", *columns), ((pk, *record) for pk, record in zip(ids, records, strict=True)))
    return ids


def _completed(template: Model, columns: Sequence[str]) -> tuple[str, list[Any]]:
    """The names of `columns` and then of the model's others, and the template's values for those others."""
    others = [each for each in template._meta.concrete_fields if each.column not in columns and not each.primary_key]
    names = ", ".join(f'"{name}"' for name in (*columns, *(each.column for each in others)))
    return names, _stored(template, others)


def _in_a_line(records: Iterable[Sequence[Any]], shared: Sequence[Any]) -> list[Any]:
    return [value for record in records for value in (*record, *shared)]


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
