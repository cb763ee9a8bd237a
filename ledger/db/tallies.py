"""Running totals that are kept beside the rows they sum."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

from ledger.db.rows import ROWS_PER_STATEMENT, execute, placeholders


class Tally:
    """Gathers changes by key, then adds them to a table in one statement; the ORM can only overwrite on conflict."""

    def __init__(self, model: type[Model], keys: Sequence[str], counters: Sequence[str]) -> None:
        self.table, self.keys, self.counters = model._meta.db_table, keys, counters
        self.columns = [*keys, *counters]
        self.changes: defaultdict[tuple[Any, ...], list[int]] = defaultdict(lambda: [0] * len(counters))

    def add(self, key: tuple[Any, ...], *amounts: int) -> None:
        sums = self.changes[key]
        for index, amount in enumerate(amounts):
            sums[index] += amount

    def save(self) -> None:
        rows = [(*key, *sums) for key, sums in self.changes.items()]
        if len(rows) > ROWS_PER_STATEMENT and connection.vendor == "postgresql":
            # As one value, since psycopg takes longer to bind thousands than the database takes to store them.
            records = json.dumps([dict(zip(self.columns, row, strict=True)) for row in rows], default=str)
            names = ", ".join(self.columns)
            self.add_query(f"SELECT {names} FROM json_populate_recordset(NULL::{self.table}, %s)", [records])
            return
        for start in range(0, len(rows), ROWS_PER_STATEMENT):
            some = rows[start : start + ROWS_PER_STATEMENT]
            slots = ", ".join([placeholders(len(self.columns))] * len(some))
            self.add_query(f"VALUES {slots}", [value for row in some for value in row])

    def add_query(self, query: str, values: Sequence[Any]) -> None:
        """Adds to the table, at once, the rows of a query that gives each key once, followed by its amounts."""
        additions = ", ".join(f"{name} = {self.table}.{name} + excluded.{name}" for name in self.counters)
        adding = f"ON CONFLICT ({', '.join(self.keys)}) DO UPDATE SET {additions}"
        execute(f"INSERT INTO {self.table} ({', '.join(self.columns)}) {query} {adding}", values)
