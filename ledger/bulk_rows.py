"""Inserting thousands of rows at the database's own speed, with no model instance for each."""

import json
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any

from django.db import connection
from django.db.models import JSONField, Model


def take_ids(model: type[Model], count: int) -> Sequence[int]:
    """Rising ids for rows that this transaction goes on to insert."""
    table = model._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            sequence = "(SELECT pg_get_serial_sequence(%s, 'id')::regclass)"
            cursor.execute(f"SELECT array(SELECT nextval({sequence}) FROM generate_series(1, %s))", [table, count])
            return sorted(cursor.fetchone()[0])
        cursor.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s", [table])
        first = cursor.fetchone()[0] + 1
        return range(first, first + count)


def insert_like(template: Model, columns: Sequence[str], records: Iterable[Sequence[Any]]) -> None:
    """Inserts a row for each record, which has the values of `columns`. Every other column is as in `template`.

    A record holds JSON as text, a day in ISO form, and a moment as `stored_moment` gives it.
    """
    meta = template._meta
    others = [each for each in meta.concrete_fields if each.column not in columns and not each.primary_key]
    shared = [
        json.dumps(getattr(template, each.attname))
        if isinstance(each, JSONField)
        else each.get_db_prep_save(getattr(template, each.attname), connection)
        for each in others
    ]
    names = ", ".join(f'"{name}"' for name in (*columns, *(each.column for each in others)))
    rows = ((*record, *shared) for record in records) if shared else records
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {meta.db_table} ({names}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            slots = ", ".join(["%s"] * (len(columns) + len(others)))
            cursor.executemany(f"INSERT INTO {meta.db_table} ({names}) VALUES ({slots})", rows)


def stored_moment(moment: datetime) -> str:
    return str(connection.ops.adapt_datetimefield_value(moment))
