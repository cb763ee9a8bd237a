"""Running totals that are kept beside the rows they sum."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

from ledger import trips
from ledger.rows import ROWS_PER_STATEMENT, placeholders


class Tally:
    """Gathers changes by key, then adds them to a table in one statement; the ORM can only overwrite on conflict."""

    def __init__(self, model: type[Model], keys: Sequence[str], counters: Sequence[str]) -> None:
        self.table, self.keys, self.counters = model._meta.db_table, keys, counters
        self.changes: defaultdict[tuple[Any, ...], list[int]] = defaultdict(lambda: [0] * len(counters))

    def add(self, key: tuple[Any, ...], *amounts: int) -> None:
        sums = self.changes[key]
        for index, amount in enumerate(amounts):
            sums[index] += amount

    def save(self) -> None:
        rows = [(*key, *sums) for key, sums in self.changes.items()]
        columns = [*self.keys, *self.counters]
        names, slots = ", ".join(columns), placeholders(len(columns))
        additions = ", ".join(f"{name} = {self.table}.{name} + excluded.{name}" for name in self.counters)

        def send(source: str, values: list[Any]) -> None:
            adding = f"ON CONFLICT ({', '.join(self.keys)}) DO UPDATE SET {additions}"
            trips.send(f"INSERT INTO {self.table} ({names}) {source} {adding}", values)

        if len(rows) > ROWS_PER_STATEMENT and connection.vendor == "postgresql" and not trips.holding_back():
            # As one value, since psycopg takes longer to bind thousands than the database takes to store them.
            records = json.dumps([dict(zip(columns, row, strict=True)) for row in rows], default=str)
            send(f"SELECT {names} FROM json_populate_recordset(NULL::{self.table}, %s)", [records])
            return
        for start in range(0, len(rows), ROWS_PER_STATEMENT):
            some = rows[start : start + ROWS_PER_STATEMENT]
            send(f"VALUES {', '.join([slots] * len(some))}", [value for row in some for value in row])
