"""A club's book has one pen: every write to a club takes its lock first, and holds it until the commit.

So a write sees all earlier ones, no two locks can be taken in opposite orders, and within a club ids are handed
out in the order of commits, which is what lets the journal and the events be paged by id without a gap.
"""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from django.conf import settings
from django.db import OperationalError, connection, transaction

_held: ContextVar[frozenset[int]] = ContextVar("held_club_locks", default=frozenset())
_sqlite_turn = threading.RLock()


@contextmanager
def club_write(club_id: int) -> Iterator[None]:
    """One database transaction under the club's lock. It can be nested; read what you change after entering it."""
    held = _held.get()
    if club_id in held:
        # If this part fails and the caller carries on, the whole write must still roll back.
        with transaction.mark_for_rollback_on_error():
            yield
        return
    with _wait_in_line(settings.LOCK_WAIT_SECONDS), transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [club_id])
        before = _held.set(held | {club_id})
        try:
            yield
        finally:
            _held.reset(before)


def if_convenient(write: Callable[[], object]) -> None:
    """For a note that can wait, so that a read is neither held up by a long import nor failed by a full disk."""
    with suppress(OperationalError), _wait_in_line(seconds=0.25):
        write()


@contextmanager
def _wait_in_line(seconds: float) -> Iterator[None]:
    """SQLite's own wait is sleep-and-retry, which starves some writers when there are many."""
    if connection.vendor != "sqlite" or connection.in_atomic_block:
        yield
        return
    if not _sqlite_turn.acquire(timeout=seconds):
        raise OperationalError("timed out waiting for another write to finish")
    try:
        yield
    finally:
        _sqlite_turn.release()
