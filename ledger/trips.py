"""Sending a write's statements to PostgreSQL together, so that its lock is held only while the database works.

Inside `one_trip`, a statement given to `send` is held back until something needs an answer from the database, or the
block ends. Anywhere else it runs at once. So the code that writes is the same either way, and on SQLite too.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db import connections

Then = Callable[[list[Any]], None]


class _Trip:
    def __init__(self) -> None:
        # Here, because the driver is installed only where PostgreSQL is used.
        from psycopg.adapt import Transformer

        self.driver = Transformer(connections["default"].connection)
        self.statements: list[str] = []
        self.then: dict[int, Then] = {}
        self.tables_added_to: set[str] = set()

    def literal(self, value: object) -> str:
        """A value as an SQL literal. Leaving all of a trip's values to the driver takes several times as long."""
        if type(value) is int:
            return str(value) if value >= 0 else f"({value})"
        if type(value) is ComingId:
            return str(value.known or value.sql)
        return "NULL" if value is None else self.driver.as_literal(value).decode()


_trip: ContextVar[_Trip | None] = ContextVar("trip", default=None)


class ComingId:
    """Stands for the id of a row whose insert is held back. `send` takes it as a value, and `int()` asks for it."""

    def __init__(self, table: str) -> None:
        trip = _trip.get()
        assert trip
        if table in trip.tables_added_to:
            flush()
        trip.tables_added_to.add(table)
        self.sql = f"currval(pg_get_serial_sequence('{table}', 'id'))"
        self.known: int | None = None

    def __int__(self) -> int:
        if self.known is None:
            flush()
        assert self.known is not None
        return self.known


def holding_back() -> bool:
    """Whether this is inside `one_trip`, where `send` holds statements back."""
    return _trip.get() is not None


def send(statement: str, values: Sequence[Any] = (), then: Then | None = None) -> None:
    """Runs a statement, now or with the rest of the trip. `then` gets the rows that it returns."""
    if (trip := _trip.get()) is None:
        with connections["default"].cursor() as cursor:
            cursor.execute(statement, values)
            if then:
                then(cursor.fetchall())
        return
    if then:
        trip.then[len(trip.statements)] = then
    trip.statements.append(statement % tuple(map(trip.literal, values)))


def assume(condition: str, values: Sequence[Any]) -> bool:
    """Inside a trip, adds a check that fails it unless an SQL condition holds, and returns True. Outside, False."""
    if holding_back():
        send(f"SELECT 1 / ({condition})::int", values)
    return holding_back()


@contextmanager
def one_trip() -> Iterator[None]:
    """Holds back what the block gives to `send`, and sends it all together.

    Use it just inside a transaction's block. If that is the outermost, its commit goes along too.
    """
    connection = connections["default"]
    before = _trip.set(_Trip())
    try:
        with connection.execute_wrapper(_after_what_is_held):
            yield
            if not connection.savepoint_ids and not connection.needs_rollback:
                send("COMMIT")
            flush()
    finally:
        _trip.reset(before)


def _after_what_is_held(execute: Callable[..., Any], *arguments: Any) -> Any:
    flush()
    return execute(*arguments)


def flush() -> None:
    """Sends what is held back."""
    if (trip := _trip.get()) is None or not trip.statements:
        return
    statements, then = trip.statements, trip.then
    trip.statements, trip.then, trip.tables_added_to = [], {}, set()
    with connections["default"].cursor() as cursor:
        cursor.execute("; ".join(statements))
        for index in range(max(then, default=-1) + 1):
            if index in then:
                then[index](cursor.fetchall())
            cursor.nextset()
