"""Simple SELECTs, INSERTs and UPDATEs that skip the ORM's query compiler, for the path that every round takes.

There the ORM spent longer composing a statement than the database took to run it, and all of it under the club's lock.
These take and give ordinary model instances. Everywhere else, use the ORM.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, partial
from types import NoneType
from typing import Any, TypeVar

from django.core.exceptions import FieldDoesNotExist
from django.db import connections
from django.db.models import CharField, Field, ForeignKey, IntegerField, Model, TextField

from ledger import trips

ROWS_PER_STATEMENT = 150

Row = TypeVar("Row", bound=Model)


def placeholders(count: int) -> str:
    """`(%s, %s, …)`, with so many places."""
    return f"({', '.join(['%s'] * count)})"


def find(model: type[Row], **columns: int | str | Collection[int] | Collection[str]) -> list[Row]:
    """The rows whose columns each equal a value, or one of a set or list of values."""
    connection, reader = connections["default"], _reader(model)
    found = [list(record) for record in _select(model, reader.select, columns)]
    for record in found:
        for index, column_of_field, convert in reader.converters:
            record[index] = convert(record[index], column_of_field, connection)
    return [model.from_db("default", reader.names, record) for record in found]


def find_integers(model: type[Model], wanted: Sequence[str], **columns: int | str | Collection[int]) -> list[Any]:
    """As `find`, but a tuple of some columns for each row."""
    return _select(model, f"SELECT {', '.join(wanted)} FROM {model._meta.db_table}", columns)


def _select(model: type[Model], select: str, columns: Mapping[str, Any]) -> list[Any]:
    tests: list[str] = []
    values: list[Any] = []
    for column, wanted in columns.items():
        choices = [wanted] if isinstance(wanted, int | str) else list(wanted)
        # An id in an address can be of any size, and SQLite takes none beyond 64 bits.
        choices = [each for each in choices if isinstance(each, str) or abs(each) < 2**63]
        if not choices:
            return []
        tests.append(f'"{column}" IN {placeholders(len(choices))}')
        values += map(_column_field(model, column).get_prep_value, choices)
    with connections["default"].cursor() as cursor:
        cursor.execute(f"{select} WHERE {' AND '.join(tests)}", values)
        return list(cursor.fetchall())


class _Reader:
    """What the ORM works out anew for every query: a model's columns, and how their values become Python's."""

    def __init__(self, model: type[Model]) -> None:
        connection, table, fields = connections["default"], model._meta.db_table, model._meta.concrete_fields
        self.names = [field.attname for field in fields]
        self.select = f"SELECT {_quoted(fields)} FROM {table}"
        self.converters = [
            (index, column, convert)
            for index, column in enumerate(field.get_col(table) for field in fields)
            for convert in connection.ops.get_db_converters(column) + column.get_db_converters(connection)
        ]


_reader: Callable[[type[Model]], _Reader] = cache(_Reader)


def _quoted(fields: Sequence["Field[Any, Any]"]) -> str:
    return ", ".join(f'"{field.column}"' for field in fields)


def insert(rows: Sequence[Model]) -> None:
    """Inserts rows of one model, and sets their ids. A single one that a trip holds back has a `ComingId` till then."""
    if not rows:
        return
    table, fields = rows[0]._meta.db_table, _inserted_fields(type(rows[0]))
    for start in range(0, len(rows), ROWS_PER_STATEMENT):
        some = rows[start : start + ROWS_PER_STATEMENT]
        slots = ", ".join([placeholders(len(fields))] * len(some))
        values = _values(some, fields)
        if len(rows) == 1 and trips.holding_back():
            rows[0].pk = trips.ComingId(table)
        trips.send(
            f"INSERT INTO {table} ({_quoted(fields)}) VALUES {slots} RETURNING id", values, partial(_stored, some)
        )
    if len(rows) > 1:
        trips.flush()


@cache
def _inserted_fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


def _stored(rows: Sequence[Model], ids: list[tuple[int]]) -> None:
    # Ids are handed out in the order of the rows, but SQLite doesn't promise to return them so.
    for row, (pk,) in zip(rows, sorted(ids), strict=True):
        if isinstance(row.pk, trips.ComingId):
            row.pk.known = pk
            vars(row).update({name: int(each) for name, each in vars(row).items() if isinstance(each, trips.ComingId)})
        row.pk, row._state.adding, row._state.db = pk, False, "default"


def insert_integers(model: type[Model], columns: Sequence[str], records: Sequence[Sequence[int]]) -> None:
    """Inserts rows from tuples of integers, since model instances cost more to build than to store."""
    for start in range(0, len(records), ROWS_PER_STATEMENT):
        some = records[start : start + ROWS_PER_STATEMENT]
        slots = ", ".join([placeholders(len(columns))] * len(some))
        statement = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES {slots}"
        trips.send(statement, [value for record in some for value in record])


def update(row: Model, *names: str, provided: tuple[str, object] | None = None) -> None:
    """Saves these fields of a row.

    `provided` is one of them that can't be null, with the value that the stored row must still have in it. If it has
    another, the database raises an `IntegrityError`.
    """
    fields = [_column_field(type(row), name) for name in names]
    connection, changes, values = connections["default"], [], []
    for field, value in zip(fields, _values([row], fields), strict=True):
        if provided and field.name == provided[0]:
            changes.append(f'"{field.column}" = CASE WHEN "{field.column}" = %s THEN %s END')
            values.append(field.get_db_prep_save(provided[1], connection))
        else:
            changes.append(f'"{field.column}" = %s')
        values.append(value)
    trips.send(f"UPDATE {row._meta.db_table} SET {', '.join(changes)} WHERE id = %s", [*values, row.pk])


def _column_field(model: type[Model], name: str) -> "Field[Any, Any]":
    field = model._meta.get_field(name)
    if not isinstance(field, Field) or not field.concrete:
        raise FieldDoesNotExist(f"{model.__name__}.{name} isn't a column")
    return field


def _values(rows: Sequence[Model], fields: Sequence["Field[Any, Any]"]) -> list[Any]:
    connection = connections["default"]
    values: list[Any] = [None] * (len(rows) * len(fields))
    for column, field in enumerate(fields):
        as_they_are = _types_taken_as_they_are(field)
        # Rows written together share much, such as their rules and their day, which is then prepared once.
        last: object = values
        for place, row in zip(range(column, len(values), len(fields)), rows, strict=True):
            if (value := getattr(row, field.attname)) is not last:
                last, prepared = (
                    value,
                    value if type(value) in as_they_are else field.get_db_prep_save(value, connection),
                )
            values[place] = prepared
    return values


def _types_taken_as_they_are(field: "Field[Any, Any]") -> tuple[type, ...]:
    if isinstance(field, IntegerField | ForeignKey):
        return int, NoneType, trips.ComingId
    return (str,) if type(field) in (CharField, TextField) else ()
