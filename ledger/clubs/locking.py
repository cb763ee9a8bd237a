"""The lock that makes a club's writes run one at a time. Every write takes it first, and holds it until the commit.

So a write sees all earlier ones, no two locks can be taken in opposite orders, and within a club ids are handed
out in the order of commits, which is what lets the journal and the events be paged by id without a gap.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from math import ceil

from django.conf import settings
from django.db import OperationalError, connection, transaction

from ledger.db.waiting import if_convenient as if_convenient
from ledger.db.waiting import wait_in_line

LOCK_NOT_AVAILABLE = "55P03"


class _OpenWrites(threading.local):
    def __init__(self) -> None:
        self.by_club: dict[int, list[Callable[[], object]]] = {}
        """For each club whose lock this thread holds, what is to be called once it lets go."""


_open = _OpenWrites()


def holds_lock(club_id: int) -> bool:
    return club_id in _open.by_club


@contextmanager
def club_write(club_id: int) -> Iterator[None]:
    """One database transaction under the club's lock. It can be nested; read what you change after entering it."""
    if holds_lock(club_id):
        # If a nested part fails and the caller carries on, the whole write must still roll back.
        with transaction.mark_for_rollback_on_error():
            yield
        return
    with _locked_transaction(club_id):
        afterwards = _open.by_club[club_id] = []
        try:
            yield
        finally:
            del _open.by_club[club_id]
        if transaction.get_rollback():
            return
    for callback in afterwards:
        after_write(callback)


def after_write(callback: Callable[[], object]) -> None:
    """Calls it once the outermost write has committed and let go of its lock, or at once if there is none."""
    if _open.by_club:
        next(reversed(_open.by_club.values())).append(callback)
    else:
        callback()


def _locked_transaction(club_id: int) -> ExitStack:
    begun = ExitStack()
    if connection.vendor == "postgresql":
        wait_in_line(club_id, lambda seconds: _begin_with_advisory_lock(begun, club_id, seconds))
    else:
        # SQLite has one lock for all clubs, which its backend waits for as a transaction begins.
        begun.enter_context(transaction.atomic())
    return begun


def _begin_with_advisory_lock(begun: ExitStack, club_id: int, seconds: float) -> bool:
    statements = "SET LOCAL lock_timeout = %s; SELECT pg_advisory_xact_lock(%s); SET LOCAL lock_timeout = %s"
    try:
        with ExitStack() as attempt:
            attempt.enter_context(transaction.atomic())
            with connection.cursor() as cursor:
                cursor.execute(statements, [ceil(seconds * 1000), club_id, ceil(settings.LOCK_WAIT_SECONDS * 1000)])
            begun.push(attempt.pop_all())
    except OperationalError as error:
        if getattr(error.__cause__, "sqlstate", "") != LOCK_NOT_AVAILABLE:
            raise
        return False
    return True
