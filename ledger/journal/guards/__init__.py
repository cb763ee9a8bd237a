"""Triggers that keep the journal append-only, sealed and zero-sum, whoever sends the SQL.

They allow one DELETE: that of a club which is being purged, a state that a club can't leave.

They are installed after every `migrate` rather than by a migration, because SQLite silently drops a table's
triggers whenever a migration rebuilds it.
"""

from collections.abc import Sequence
from typing import Any

from django.db import connections, transaction

from ledger.journal.guards import postgresql, sqlite

_DIALECTS = {"postgresql": postgresql, "sqlite": sqlite}


def install(using: str = "default") -> None:
    """Creates the journal's triggers, in place of any that are there."""
    with transaction.atomic(using), connections[using].cursor() as cursor:
        remove(using)
        for statement in _DIALECTS[connections[using].vendor].INSTALL:
            cursor.execute(statement)


def remove(using: str = "default") -> None:
    """Drops the journal's triggers, whichever version installed them."""
    with transaction.atomic(using), connections[using].cursor() as cursor:
        cursor.execute(_DIALECTS[connections[using].vendor].REMOVALS)
        for (statement,) in cursor.fetchall():
            cursor.execute(statement)


def missing(using: str = "default") -> list[str]:
    """The names of the triggers that aren't in force."""
    dialect = _DIALECTS[connections[using].vendor]
    with connections[using].cursor() as cursor:
        cursor.execute(dialect.LIST)
        return sorted(set(dialect.TRIGGERS) - {name for (name,) in cursor.fetchall()})


def before_migrations(*, using: str, plan: Sequence[object], **kwargs: Any) -> None:
    # SQLite can't rebuild a table that another table's trigger mentions, and a migration may have rows to mend.
    if plan:
        remove(using)


def after_migrations(*, using: str, plan: Sequence[object] = (), **kwargs: Any) -> None:
    if "journal_entry" in connections[using].introspection.table_names() and (plan or missing(using)):
        install(using)
