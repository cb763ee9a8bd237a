"""Triggers that keep the journal append-only, sealed and zero-sum, whoever sends the SQL.

They are installed after every `migrate` rather than by a migration, because SQLite silently drops a table's
triggers whenever a migration rebuilds it.

The one thing that can be deleted is what never entered the journal: the hidden rows of a bulk write that is being
discarded. A bulk write can't be made to cover rows that were there before it, and its end can't be taken back.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connections, transaction

from ledger.journal.guards import postgresql, sqlite

_DIALECTS = {"postgresql": postgresql, "sqlite": sqlite}


def _run(using: str, statements: Sequence[str]) -> None:
    with transaction.atomic(using), connections[using].cursor() as cursor:
        for statement in statements:
            cursor.execute(statement)


def install(using: str = "default") -> None:
    """Creates the journal's triggers, in place of any that are there."""
    dialect = _DIALECTS[connections[using].vendor]
    _run(using, [*dialect.REMOVE, *dialect.INSTALL])


def remove(using: str = "default") -> None:
    """Drops the journal's triggers."""
    _run(using, _DIALECTS[connections[using].vendor].REMOVE)


def missing(using: str = "default") -> list[str]:
    """The names of the triggers that aren't in force."""
    dialect = _DIALECTS[connections[using].vendor]
    with connections[using].cursor() as cursor:
        cursor.execute(dialect.LIST)
        return sorted(set(dialect.TRIGGERS) - {name for (name,) in cursor.fetchall()})


def before_migrations(*, using: str, plan: Sequence[object], **kwargs: Any) -> None:
    # SQLite can't rebuild a table that another table's trigger mentions.
    if plan and connections[using].vendor == "sqlite":
        remove(using)


def after_migrations(*, using: str, plan: Sequence[object] = (), **kwargs: Any) -> None:
    if "journal_bulkwrite" in connections[using].introspection.table_names() and (plan or missing(using)):
        install(using)
