"""Moving every row between two databases of either kind."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.apps.registry import Apps
from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.management.color import no_style
from django.db import connections
from django.db.backends.sqlite3.base import DatabaseWrapper
from django.db.models import Model

ROWS_AT_A_TIME = 2000


@contextmanager
def sqlite_file(path: Path) -> Iterator[str]:
    """Opens a scratch SQLite file as a database of this thread's, and gives its alias."""
    alias = "scratch"
    options = {"init_command": "PRAGMA synchronous=OFF; PRAGMA trusted_schema=ON"}
    database = {**settings.SQLITE_DATABASE, "NAME": path, "OPTIONS": options}
    connections[alias] = DatabaseWrapper(connections.configure_settings({"default": database})["default"], alias)
    try:
        yield alias
    finally:
        connections[alias].close()
        del connections[alias]
        ContentType.objects.clear_cache()


def stored_models(registry: Apps = apps) -> list[type[Model]]:
    """The models that a copy carries: all but Django's browser sessions."""
    models = registry.get_models(include_auto_created=True)
    return [
        each for each in models if each._meta.managed and not each._meta.proxy and each._meta.app_label != "sessions"
    ]


def replace_rows(source: str, target: str) -> None:
    """Replaces all of `target`'s rows with `source`'s, keeping their ids.

    The caller holds a transaction on the target, with the journal's triggers lifted.
    """
    connection = connections[target]
    with connection.cursor() as cursor:
        for model in stored_models():
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(model._meta.db_table)}")
        for model in stored_models():
            copy_rows(model, source, target)
        connection.check_constraints()
        for statement in connection.ops.sequence_reset_sql(no_style(), stored_models()):
            cursor.execute(statement)
    ContentType.objects.clear_cache()


def copy_rows(model: type[Model], source: str, target: str) -> None:
    """Copies a model's rows in plain SQL, since saving them would refresh their automatic timestamps."""
    connection, fields = connections[target], model._meta.local_concrete_fields
    quote = connection.ops.quote_name
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)}) "
        f"VALUES ({', '.join(['%s'] * len(fields))})"
    )
    stored = model._base_manager.using(source).order_by("pk").values_list(*(field.attname for field in fields))
    rows = (
        [field.get_db_prep_save(value, connection) for field, value in zip(fields, row, strict=True)]
        for row in stored.iterator(ROWS_AT_A_TIME)
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, ROWS_AT_A_TIME)):
            cursor.executemany(insert, batch)
