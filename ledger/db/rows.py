"""Simple SELECTs, INSERTs and UPDATEs that skip the ORM's query compiler, for the path that every round takes.

There the ORM spent longer composing a statement than the database took to run it, and all of it under the club's lock.
These take and give ordinary model instances. Everywhere else, use the ORM.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache
from types import NoneType
from typing import Any, TypeVar

from django.core.exceptions import FieldDoesNotExist
from django.db import connections
from django.db.models import CharField, Field, ForeignKey, IntegerField, Model, TextField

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
    return execute(f"{select} WHERE {' AND '.join(tests)}", values)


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
    """Inserts rows of one model, and sets their ids."""
    for start in range(0, len(rows), ROWS_PER_STATEMENT):
        some, fields = rows[start : start + ROWS_PER_STATEMENT], _inserted_fields(type(rows[0]))
        ids = insert_values(rows[0]._meta.db_table, _quoted(fields), len(some), _values(some, fields))
        for row, pk in zip(some, ids, strict=True):
            row.pk, row._state.adding, row._state.db = pk, False, "default"


def insert_values(table: str, columns: str, count: int, values: Sequence[Any]) -> list[int]:
    """Inserts `count` rows in one statement, from all their values in a line. Gives their ids."""
    slots = ", ".join([placeholders(len(values) // count)] * count)
    with connections["default"].cursor() as cursor:
        cursor.execute(f"INSERT INTO {table} ({columns}) VALUES {slots} RETURNING id", values)
        # Ids are handed out in the order of the rows, but SQLite doesn't promise to return them so.
        return sorted(pk for (pk,) in cursor.fetchall())


@cache
def _inserted_fields(model: type[Model]) -> list["Field[Any, Any]"]:
    return [field for field in model._meta.concrete_fields if not field.primary_key]


def update(row: Model, *names: str) -> None:
    """Saves these fields of a row."""
    fields = [_column_field(type(row), name) for name in names]
    changes = ", ".join(f'"{field.column}" = %s' for field in fields)
    execute(f"UPDATE {row._meta.db_table} SET {changes} WHERE id = %s", [*_values([row], fields), row.pk])


def execute(statement: str, values: Sequence[Any] = ()) -> list[Any]:
    """Runs a statement, and gives the rows that it returns, if any."""
    with connections["default"].cursor() as cursor:
        cursor.execute(statement, values)
        return list(cursor.fetchall()) if cursor.description else []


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
        return int, NoneType
    return (str,) if type(field) in (CharField, TextField) else ()
